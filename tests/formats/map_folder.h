#pragma once

#include "formats/level_file.h"
#include "support/suite.h"

#include <QDir>
#include <QImage>
#include <QTemporaryDir>

namespace tilestep::test {

/// A scratch folder for a map and the files that it names. It starts with "sheet.png", of four by two tiles of 8
/// pixels.
class MapFolder {
public:
    MapFolder()
    {
        QImage sheet(32, 16, QImage::Format_RGB32);
        for (const Cell pixel : CellRange{{0, 0}, {31, 15}})
            sheet.setPixel(pixel.col, pixel.row, qRgb(pixel.col * 8, pixel.row * 16, 255));
        sheet.save(path("sheet.png"));
    }

    [[nodiscard]] QString path(const QString& name) const { return m_folder.filePath(name); }

    /// Single quotes become double ones, which spares the tests their escapes.
    void write(const QString& name, QString text) const
    {
        QDir().mkpath(QFileInfo(path(name)).path());
        QFile file(path(name));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(text.replace('\'', '"').toUtf8());
    }

    [[nodiscard]] Result<OpenedLevel> read(const QString& text, const ImportChoices& choices = {}) const
    {
        write("map", text);
        return readLevelFile(path("map"), {.choices = choices});
    }

private:
    QTemporaryDir m_folder;
};

/// A map of three by two cells of 8 pixels. `tiles` goes in its tileset.
inline QString smallTmx(const QString& layers, const QString& tiles = {}, const QString& attributes = {})
{
    return QString(
               "<?xml version='1.0'?>\n<map width='3' height='2' tilewidth='8' tileheight='8' %1>\n"
               "<tileset firstgid='1' name='set' tilewidth='8' tileheight='8'><image source='sheet.png'/>%2</tileset>\n"
               "%3</map>")
        .arg(attributes, tiles, layers);
}

inline QString csvLayer(const QString& name, const QString& cells, const QString& inside = {})
{
    return QString("<layer name='%1' width='3' height='2'>%2<data encoding='csv'>%3</data></layer>")
        .arg(name, inside, cells);
}

/// Rows joined by `|`: # is solid, / a slope, m a mask, - one-way, H a ladder, ! deadly.
inline QString collisionText(const TileMap& map)
{
    QString text;
    for (const Cell cell : map.range()) {
        const Tile tile = map.tileAt(cell) ? *map.tileAt(cell) : Tile{};
        const QChar shape = QString(map.isSolid(cell) ? "#/-Hvm" : "./-Hvm")[static_cast<int>(tile.shape.type)];
        text += QString(cell.col == 0 && cell.row > 0 ? "|" : "") + (tile.deadly ? QChar('!') : shape);
    }
    return text;
}

inline bool warnsOf(const OpenedLevel& opened, std::string_view words)
{
    return std::ranges::any_of(opened.warnings,
                               [&](const std::string& warning) { return warning.find(words) != std::string::npos; });
}

} // namespace tilestep::test
