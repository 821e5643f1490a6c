#include "engine_formats.h"

#include "engine_map.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

#include <QFileInfo>

namespace tilestep {
namespace {

enum class MapSyntax : std::uint8_t { Json, Xml, Lua };

/// Rebuilds a map with `change` applied to it and to each of its tilesets, layers and objects.
Object withMapPartsChanged(const Object& part, const std::function<void(Object&)>& change)
{
    Object changed = part;
    change(changed);
    for (const char* key : {"tilesets", "layers", "objects"}) {
        if (const Value* list = part.find(key))
            changed.set(key, valuesOf(*list->as<Array>(), [&](const Value& inner) {
                            return withMapPartsChanged(*inner.as<Object>(), change);
                        }));
    }
    return changed;
}

/// pytmx refuses a whole map over one property that has the name of an attribute of its owner.
void renameWhatPytmxReserves(EngineMap& map)
{
    static const QStringList ofAll = QString("height id name parent properties visible width x y").split(' ');
    static const QStringList ofObjects =
        ofAll + QString("as_points closed gid image rotation template type").split(' ');
    static const QStringList ofOthers =
        ofAll
        + QString("append background_color backgroundcolor clear color columns copy count data draworder extend "
                  "filename firstgid gid image images index infinite insert layers locked margin objects offset "
                  "offsetx offsety opacity orientation pop remove renderorder reverse sort source spacing tilecount "
                  "tiledversion tileheight tiles tilesets tilewidth tintcolor trans version")
              .split(' ');
    std::set<std::string> renamed;
    const auto rename = [&](const Value& property, const QStringList& reserved) {
        Object own = *property.as<Object>();
        if (const std::string name = *own.find("name")->as<std::string>(); reserved.contains(toQt(name))) {
            own.set("name", name + '_');
            renamed.insert(inQuotes(name));
        }
        return own;
    };
    map.tiled.root = withMapPartsChanged(map.tiled.root, [&](Object& part) {
        const QStringList& reserved = part.find("rotation") ? ofObjects : ofOthers;
        if (const Value* properties = part.find("properties"))
            part.set("properties", valuesOf(*properties->as<Array>(),
                                            [&](const Value& property) { return rename(property, reserved); }));
    });
    if (!renamed.empty())
        map.warnings.push_back(concat("These properties end in \"_\", because pytmx reserves their names: ",
                                      commaList(std::vector(renamed.begin(), renamed.end())), "."));
}

/// Excalibur's loader checks a map against a schema in which these two keys are required.
void addWhatExcaliburRequires(EngineMap& map, MapSyntax syntax)
{
    map.tiled.root = withMapPartsChanged(map.tiled.root, [syntax](Object& part) {
        if (part.find("data") && syntax == MapSyntax::Json)
            part.set("encoding", "csv");
    });
    map.tiled.root.set("tiledversion", "1.10.2");
}

Result<Written> writeForEngine(const Level& level, OutputFiles& files, const QString& engine,
                               const EngineDialect& dialect, MapSyntax syntax)
{
    auto map = toEngineMap(syntax == MapSyntax::Lua ? withTilesCounted(level) : level, files, dialect);
    if (!map)
        return map.error();
    if (engine == "excalibur")
        addWhatExcaliburRequires(*map, syntax);
    else if (engine == "pygame" && syntax == MapSyntax::Xml)
        renameWhatPytmxReserves(*map);
    else if (engine == "pygame")
        map->warnings.emplace_back("pytmx reads only .tmx: read this map with Python's json module.");

    TiledExport& tiled = map->tiled;
    std::string text = syntax == MapSyntax::Lua   ? luaMapText(tiled.root)
                       : syntax == MapSyntax::Xml ? tmxText(tiled.root, tiled.lost)
                                                  : tmjText(tiled.root);
    return Written{std::move(text), {tiled.lost.begin(), tiled.lost.end()}, std::move(map->warnings)};
}

Format engineFormat(const QString& engine, const EngineDialect& dialect, MapSyntax syntax)
{
    const QStringList extensions =
        syntax == MapSyntax::Json ? QStringList{"json", "tmj"} : QStringList{syntax == MapSyntax::Xml ? "tmx" : "lua"};
    const auto write = [=](const Level& level, OutputFiles& files) {
        return writeForEngine(level, files, engine, dialect, syntax);
    };
    return {.id = engine + '-' + extensions.first(),
            .name = Format::tr("Map for %1").arg(toQt(dialect.name)),
            .extensions = extensions,
            .write = write,
            .engine = engine,
            .noun = "A map for " + dialect.name};
}

/// Such as "a, b or c".
QString oneOfThese(QStringList words)
{
    const QString last = words.takeLast();
    return words.empty() ? last : words.join(", ") + " or " + last;
}

QString oneOfTheseEndings(QStringList extensions)
{
    for (QString& extension : extensions)
        extension.prepend('.');
    return oneOfThese(extensions);
}

} // namespace

Formats withEngineFormats(Formats formats)
{
    const EngineDialect phaser{
        .name = "Phaser", .blockLayer = Object{}, .slope = Object{}, .step = Object{}, .boxesOnly = "Arcade physics"};
    const EngineDialect pygame{
        .name = "pygame", .slope = Object{}, .step = Object{}, .boxesOnly = "pygame", .hasWholePixels = true};
    // The plugin for bump skips polygons, and under Box2D a mask of 0 collides with nothing. So each gets slopes once.
    const Object collidable{{"collidable", true}};
    const EngineDialect love{.name = "LÖVE",
                             .slope = collidable,
                             .step = merged(collidable, {{"mask", 0}}),
                             .solid = collidable,
                             .boxesOnly = "bump.lua"};
    const Object fixed{{"collisiontype", "Fixed"}};
    const EngineDialect excalibur{.name = "Excalibur",
                                  .blockLayer = Object{{"solid", true}},
                                  .slope = fixed,
                                  .solid = fixed,
                                  .mergesPlainTiles = true};
    formats.insert(formats.end(),
                   {engineFormat("phaser", phaser, MapSyntax::Json), engineFormat("pygame", pygame, MapSyntax::Xml),
                    engineFormat("pygame", pygame, MapSyntax::Json), engineFormat("love", love, MapSyntax::Lua),
                    engineFormat("excalibur", excalibur, MapSyntax::Xml),
                    engineFormat("excalibur", excalibur, MapSyntax::Json)});
    return formats;
}

QStringList enginesOf(const Formats& formats)
{
    QStringList engines;
    for (const Format& format : formats) {
        if (!format.engine.isEmpty() && !engines.contains(format.engine))
            engines << format.engine;
    }
    return engines;
}

QStringList extensionsForEngine(const Formats& formats, const QString& engine)
{
    QStringList extensions;
    for (const Format& format : formats) {
        // One that is also read has extensions under which it is not written.
        if (format.engine == engine)
            extensions << (format.read ? format.extensions.first(1) : format.extensions);
    }
    return extensions;
}

Result<const Format*> formatForEngine(const Formats& formats, const QString& engine, const QString& path)
{
    if (const QStringList engines = enginesOf(formats); !engines.contains(engine))
        return Error{.place = "--for",
                     .cause = QString("expected %1, not \"%2\"").arg(oneOfThese(engines), engine).toStdString()};
    const QString extension = QFileInfo(path).suffix().toLower();
    const QStringList extensions = extensionsForEngine(formats, engine);
    if (!extensions.contains(extension))
        return fileError(path, QString("%1 cannot load that kind of file: expected a name that ends in %2")
                                   .arg(engine, oneOfTheseEndings(extensions)));
    return &*std::ranges::find_if(formats, [&](const Format& format) {
        return format.engine == engine && format.extensions.contains(extension);
    });
}

Result<const Format*> writtenFormatFor(const Formats& formats, const QString& path)
{
    if (const Format* format = formatForPath(formats, path))
        return format;
    return fileError(path, "unknown output format: expected a name that ends in " + writtenEndings(formats));
}

QString writtenEndings(const Formats& formats)
{
    QStringList extensions;
    for (const Format& format : formats) {
        if (format.write && !extensions.contains(format.extensions.first()))
            extensions << format.extensions.first();
    }
    return oneOfTheseEndings(extensions);
}

} // namespace tilestep
