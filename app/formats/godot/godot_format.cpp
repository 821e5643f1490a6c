#include "formats/format.h"
#include "godot_reader.h"
#include "writer/godot_writer.h"

#include <tilestep/io/field.h>

#include <QRegularExpression>

namespace tilestep {
namespace {

/// What cannot be read is recognised too, so that its refusal says why.
Likeness likenessToGodot(const std::string& bytes)
{
    constexpr std::size_t kOpening = 4096;
    static const QRegularExpression start(
        R"(\A(?:RSRC|RSCC|(?:\s|;.*)*+(?:\[gd_scene|\[gd_resource|config_version *=)))");
    return toQt(std::string_view(bytes).substr(0, kOpening)).contains(start) ? Likeness::Certain : Likeness::None;
}

} // namespace

Format godotFormat()
{
    const auto recognise = [](const FileSample& file) {
        // Other readers would take a damaged scene for a map of letters.
        return file.extension == "tscn" && !file.jsonKeys ? Likeness::Certain : likenessToGodot(file.bytes);
    };
    const auto read = [](std::string bytes, const QString& path, const ReadOptions& options) {
        return guarded([&] { return readGodotScene(std::move(bytes), path, options); });
    };
    const auto checkOpening = [](const std::string& opening) -> Result<> {
        if (likenessToGodot(opening) == Likeness::None)
            return Error{.place = "line 1", .cause = "not a Godot scene: expected [gd_scene ...]"};
        return {};
    };
    const auto write = [](const Level& level, OutputFiles& files) {
        return guarded([&] { return writeGodotScene(level, files); });
    };
    return {.id = "godot",
            .name = Format::tr("Godot 4 scene"),
            .extensions = {"tscn", "godot"},
            .recognise = recognise,
            .read = read,
            .checkOpening = checkOpening,
            .write = write,
            .engine = "godot",
            .noun = "A Godot scene"};
}

} // namespace tilestep
