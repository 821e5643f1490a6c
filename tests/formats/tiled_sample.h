#pragma once

#include "map_folder.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/files.h>

#include <QJsonDocument>

#include <functional>

namespace tilestep::test {

/// A map of four by three cells of 8 pixels, with one of nearly everything that Tiled can write.
inline QString sampleTmx()
{
    return R"(<?xml version='1.0' encoding='UTF-8'?>
<!-- drawn by hand -->
<map version='1.8' orientation='orthogonal' width='4' height='3' tilewidth='8' tileheight='8' nextlayerid='9' nextobjectid='50' studio='x'>
 <editorsettings>
  <export target='out/map.lua' format='lua'/>
 </editorsettings>
 <properties>
  <property name='gravity' type='float' value='9'/>
  <property name='music' type='file' value='tune.ogg'/>
 </properties>
 <tileset firstgid='1' source='parts/set.tsx'/>
 <group id='5' name='Far' offsetx='2' opacity='0.5' parallaxx='0.5'>
  <imagelayer id='6' name='Sky'>
   <image source='sheet.png' width='32' height='16'/>
  </imagelayer>
  <layer id='2' name='Hills' width='4' height='3'>
   <data encoding='csv'>0,5,0,0, 0,0,0,0, 0,0,0,0</data>
  </layer>
 </group>
 <layer id='1' name='Walls' width='4' height='3'>
  <data encoding='csv'>
0,0,0,0,
0,0,0,2,
1,1,1,268435457
</data>
 </layer>
 <objectgroup id='3' name='Things' offsety='1'>
  <object id='7' name='player' x='4' y='8'>
   <point/>
  </object>
  <!-- opened by the switch -->
  <object id='41' name='sign' x='16' y='2.50' width='4' height='6'>
   <properties>
    <property name='glow' type='color' value='#ff102030'/>
    <property name='opens' type='object' value='7'/>
    <property name='weight' type='float' value='2'/>
   </properties>
  </object>
  <object id='42' template='parts/coin.tx' x='10' y='6'/>
 </objectgroup>
 <objectgroup id='4' name='Collision'>
  <object id='43' x='20' y='1'>
   <polygon points='0,0 3.33333,0 3,2'/>
  </object>
  <object id='44' x='26' y='1' width='4' height='2'>
   <ellipse/>
  </object>
 </objectgroup>
</map>
)";
}

/// A folder with the files that sampleTmx() names, in which maps are edited and written back.
class WriteBackFolder : public MapFolder {
public:
    using Edit = std::function<void(Level&)>;

    WriteBackFolder()
    {
        write("parts/set.tsx", "<tileset name='set' tilewidth='8' tileheight='8' tilecount='8' columns='4'>"
                               "<image source='../sheet.png' width='32' height='16'/></tileset>");
        write("parts/coin.tx", "<template><tileset firstgid='1' source='set.tsx'/>"
                               "<object name='coin' gid='8' width='4' height='4'><properties>"
                               "<property name='worth' type='float' value='1'/></properties></object></template>");
    }

    /// With single quotes for double ones, as write() takes it.
    [[nodiscard]] QString text(const QString& name) const { return toQt(bytes(name)).replace('"', '\''); }
    [[nodiscard]] std::string bytes(const QString& name) const { return *readFile(toPath(path(name))); }
    [[nodiscard]] QJsonDocument json(const QString& name) const
    {
        return QJsonDocument::fromJson(QByteArray::fromStdString(bytes(name)));
    }

    /// Returns what there is to say of it, or the error.
    [[nodiscard]] QString edit(const QString& from, const QString& to, const Edit& change) const
    {
        const auto source = readSourceFile(path(from), {.offersHero = true});
        if (!source)
            return toQt(source.error().message());
        Level level = source->opened.level;
        change(level);
        const auto said = writeBackLevelFile(path(to), level, *source, {}, *formatForPath(builtInFormats(), to));
        return toQt(said ? commaList(*said) : said.error().message());
    }

    /// As edit(), for `convert`.
    [[nodiscard]] QString copy(const QString& from, const QString& to) const
    {
        const auto said = copyLevelFile(path(from), path(to), {}, *formatForPath(builtInFormats(), to));
        return toQt(said ? commaList((*said)->ofOutput) : said.error().message());
    }
};

inline Entity& entityNamed(Level& level, std::string_view name)
{
    return level.entities.edit(level.findEntity(name).value());
}

inline ArtLayer& layerNamed(Level& level, std::string_view name)
{
    return *std::ranges::find(level.layers.edit(), name, &ArtLayer::name);
}

} // namespace tilestep::test
