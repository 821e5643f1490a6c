#include "tiled_text.h"

#include "formats/tiled/tiled_xml.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>
#include <tilestep/io/json_text.h>

#include <QStringEncoder>

namespace tilestep {
namespace {

/// UTF-8 in the encoding that `original` has, with a byte-order mark if that has one.
std::string encodedLike(const std::string& original, std::string text)
{
    const QByteArrayView opening(original.data(), static_cast<qsizetype>(original.size()));
    const auto marked = QStringConverter::encodingForData(opening);
    const auto encoding = marked ? marked : QStringConverter::encodingForData(opening, text.front());
    if (!encoding || encoding == QStringConverter::Utf8)
        return marked ? "\xef\xbb\xbf" + text : text;
    QStringEncoder encoder(*encoding, marked ? QStringConverter::Flag::WriteBom : QStringConverter::Flag::Default);
    return QByteArray(encoder(toQt(text))).toStdString();
}

bool hasEmbeddedImage(const Value& value)
{
    if (const auto* list = value.as<Array>())
        return std::ranges::any_of(*list, hasEmbeddedImage);
    const auto* object = value.as<Object>();
    const Value* image = object ? object->find("image") : nullptr;
    return object
           && ((image && *image == Value(""))
               || std::ranges::any_of(*object, hasEmbeddedImage, &Object::Member::second));
}

} // namespace

const std::string* packedCellsIn(const Value& value)
{
    const Value* packed = value.as<Object>() ? value.as<Object>()->find(kPackedCells) : nullptr;
    return packed ? packed->as<std::string>() : nullptr;
}

std::string tiledText(const std::string& bytes, const Value& before, const Value& after, TiledSyntax syntax,
                      TiledProperties& properties, std::set<std::string>& lost)
{
    const Value* skipped = before.as<Object>()->find(kXmlSkipped);
    const bool wasXml = skipped != nullptr;
    if (syntax == TiledSyntax::Json && wasXml) {
        for (const std::string& tag : Field(*skipped).texts())
            lost.insert(concat("the element <", tag, ">"));
        if (hasEmbeddedImage(after))
            lost.insert("images that are in no file");
        return tmjDocument(tmjValue(after, true));
    }
    if (syntax == TiledSyntax::Xml && !wasXml)
        return concat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n",
                      xmlElement(tmxTree(*after.as<Object>(), properties, lost), {}), "\n");

    std::string text = orThrow(toUtf8(bytes));
    if (syntax == TiledSyntax::Json)
        return encodedLike(bytes, splicedTmj(std::move(text), before, tmjValue(after, false)));
    return encodedLike(bytes, splicedXml(text, tmxTree(*before.as<Object>(), properties, lost),
                                         tmxTree(*after.as<Object>(), properties, lost)));
}

} // namespace tilestep
