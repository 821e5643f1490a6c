#include "command.h"
#include "document/project/project_files.h"
#include "render/world/world_picture.h"

#include <QRegularExpression>

namespace tilestep {
namespace {

const QCommandLineOption kViewOption{"view", "What to draw of the map (art).", "art|collision|both"};
const QCommandLineOption kThemeOption{"theme", "The colours of the background and the overlays (dark).", "dark|light"};

Result<Look> lookFrom(const Invocation& call)
{
    const QCommandLineParser& arguments = call.arguments;
    const auto view = call.choice(kViewOption);
    if (!view)
        return view.error();
    Look look{.grid = false, .legend = !arguments.isSet("no-legend")};
    look.map = static_cast<MapLook>(*view);
    if (!arguments.isSet("overlays"))
        return look;

    const QMap<QString, bool Overlays::*> switches{{"boxes", &Overlays::boxes}, {"substeps", &Overlays::substeps},
                                                   {"masks", &Overlays::masks}, {"contacts", &Overlays::contacts},
                                                   {"trail", &Overlays::trail}, {"onion", &Overlays::onionSkins}};
    for (const auto member : switches)
        look.overlays.*member = false;
    for (const QString& name : arguments.value("overlays").split(',', Qt::SkipEmptyParts)) {
        if (switches.contains(name))
            look.overlays.*switches[name] = true;
        else if (name != "none")
            return Error{.place = "--overlays",
                         .cause = QString("unknown overlay \"%1\": expected none, %2")
                                      .arg(name, switches.keys().join(", "))
                                      .toStdString()};
    }
    return look;
}

Result<PictureOptions> pictureOptionsFrom(const Invocation& call, const TileMap& map)
{
    const auto look = lookFrom(call);
    const auto theme = look ? call.choice(kThemeOption) : look.error();
    const auto zoom = theme ? call.number("zoom", 2, 1, 256) : theme.error();
    if (!zoom)
        return zoom.error();
    PictureOptions options{.look = *look,
                           .theme = *theme == 0 ? Theme::dark() : Theme::light(),
                           .follows = call.arguments.isSet("follow")};
    options.showWholeMap(map, *zoom);
    if (options.follows) {
        const auto size = QRegularExpression("^([1-9]\\d{0,3})x([1-9]\\d{0,3})$").match(call.arguments.value("follow"));
        if (!size.hasMatch())
            return Error{.place = "--follow", .cause = "expected a size in pixels, such as 640x360"};
        options.look.parallax = true;
        options.view = {.zoom = static_cast<double>(*zoom),
                        .size = QSize(size.captured(1).toInt(), size.captured(2).toInt())};
    }
    return options;
}

/// A project is drawn whole, unless something asks for a frame of a run.
bool drawsWorld(const Invocation& call, const ReadOptions& options)
{
    return std::ranges::none_of(std::array{"replay", "frame", "last-frame", "follow", "entity", "engine", "game"},
                                [&](const char* option) { return call.arguments.isSet(option); })
           && !call.positional(1).endsWith(".gif", Qt::CaseInsensitive) && opensAsProject(call.positional(0), options);
}

Result<ExitStatus> renderWorld(const Invocation& call, const ReadOptions& reading)
{
    const auto options = pictureOptionsFrom(call, {});
    const auto opened = options ? readProjectFile(call.positional(0), reading) : options.error();
    if (!opened)
        return opened.error();
    const InputFiles inputs = opened->link.inputs();
    ImageStore images;
    const auto size = exportWorld(call.positional(1), inputs, opened->project, *options, images, call.catalog.rules);
    if (!size)
        return size.error();
    call.warn(call.positional(0), opened->warnings);
    call.warn(call.positional(0), missingImageWarnings(opened->project));
    call.print({{"written", call.positional(1).toStdString()}, {"width", size->width()}, {"height", size->height()}},
               "");
    return ExitStatus::Fine;
}

Result<ExitStatus> render(const Invocation& call)
{
    if (const auto reading = call.readOptions(); reading && drawsWorld(call, *reading))
        return renderWorld(call, *reading);
    const auto loaded =
        call.run(call.arguments.isSet("replay") ? Invocation::Purpose::Playing : Invocation::Purpose::Looking);
    const auto entity = loaded ? call.entity(loaded->simulation) : loaded.error();
    if (!entity)
        return entity.error();
    const int length = loaded->replay.inputs.size();
    const QString path = call.positional(1);
    const bool animated = path.endsWith(".gif", Qt::CaseInsensitive);

    auto options = pictureOptionsFrom(call, loaded->simulation.level().map);
    const auto first = options ? call.number("frame", animated ? 0 : length, 0, length) : options.error();
    const auto last = first ? call.number("last-frame", animated ? length : *first, *first, length) : first.error();
    if (!last)
        return last.error();

    Recording recording(loaded->simulation, loaded->start, *entity);
    recording.catchUp(loaded->replay.inputs,
                      [&](double) { return options->look.overlays.onionSkins || recording.lastFrame() < *last; });
    const FrameSnapshot snapshot = recording.snapshotAt(*first);
    const Scene scene = Scene{loaded->simulation.level(), recording, snapshot}.asPlayed();
    const Level& level = scene.level;
    if (scene.room)
        options = pictureOptionsFrom(call, level.map);
    ImageStore images;
    const auto written = animated
                             ? exportAnimation(path, loaded->inputs, scene, {*first, *last}, *options, images, always)
                             : exportFrame(path, loaded->inputs, scene, *options, images);
    if (!written)
        return written.error();
    call.warn(call.positional(0), missingImageWarnings(level));
    const QSizeF size = options->view.size;
    call.print({{"written", path.toStdString()}, {"width", size.width()}, {"height", size.height()}}, "");
    return ExitStatus::Fine;
}

} // namespace

Command renderCommand()
{
    return {.name = "render",
            .summary = "Draw a frame or a project's world as .png or .svg, or a range of frames as a .gif.",
            .positionals = {"FILE", "OUT"},
            .options = {{"replay", "The replay to play.", "FILE"},
                        {"frame", "The frame to draw (the last), or a GIF's first (0).", "N"},
                        {"last-frame", "A GIF's last frame (the replay's last).", "N"},
                        {"zoom", "Picture pixels for each map pixel (2).", "N"},
                        {"follow", "Follow the entity in a picture of this size, not the whole map.", "WxH"},
                        {"entity", "The entity to trace, if not the hero.", "NAME"},
                        kViewOption,
                        {"overlays", "Some of boxes, substeps, masks, contacts, trail, onion; or none.", "LIST"},
                        {"no-legend", "Leave out the legend."},
                        kThemeOption},
            .execute = render,
            .needs = Command::Needs::Fonts,
            .takesEngine = true,
            .takesGame = true};
}

} // namespace tilestep
