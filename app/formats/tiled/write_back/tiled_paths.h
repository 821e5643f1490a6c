#pragma once

#include "formats/tiled/tiled_properties.h"

#include <QString>

#include <map>
#include <string>

namespace tilestep {

/// Keeps a map's relative paths leading to the same files when it is written into another folder.
class TiledPaths {
public:
    TiledPaths(QString source, QString output, TiledProperties& properties);

    [[nodiscard]] bool staysInFolder() const { return m_staysInFolder; }

    /// A path in the source, as the output must have it.
    [[nodiscard]] std::string rebased(const std::string& reference);

    /// A map or a part of one, with the paths of its tilesets, images, templates and properties rebased.
    [[nodiscard]] Value rebasedIn(const Value& part);

private:
    [[nodiscard]] Object rebasedProperty(Object typed);

    QString m_source;
    QString m_output;
    TiledProperties& m_properties;
    bool m_staysInFolder;
    std::map<std::string, std::string> m_known;
};

/// Gives a map, layer, tileset, tile or object these typed properties, in the form in which it had its own.
void setTypedProperties(Object& holder, const std::vector<Object>& typed);

} // namespace tilestep
