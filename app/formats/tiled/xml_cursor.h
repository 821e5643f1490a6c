#pragma once

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

#include <QXmlStreamReader>

#include <string>

namespace tilestep {

/// Walks through XML and counts its elements. It refuses bad input by throwing a ParseError with the line and column.
class XmlCursor {
public:
    /// `bytes` must outlive it.
    explicit XmlCursor(const std::string& bytes)
        : m_xml(QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size())))
    {
    }

    [[nodiscard]] const QXmlStreamReader& token() const { return m_xml; }

    /// How many elements started before the latest.
    [[nodiscard]] int ordinal() const { return m_ordinal; }

    [[nodiscard]] std::string tag() const { return m_xml.name().toString().toStdString(); }
    [[nodiscard]] QString attribute(const char* name) const
    {
        return m_xml.attributes().value(QLatin1String(name)).toString();
    }

    [[noreturn]] void refuse(std::string cause) const
    {
        throw ParseError({.place = concat("line ", m_xml.lineNumber(), ", column ", m_xml.columnNumber()),
                          .cause = std::move(cause)});
    }

    void checkSyntax() const
    {
        if (m_xml.error() == QXmlStreamReader::PrematureEndOfDocumentError)
            refuse("not valid XML: the text ends too soon, as if cut off");
        if (m_xml.hasError())
            refuse("not valid XML: " + m_xml.errorString().toStdString());
    }

    void checkDepth(int depth) const
    {
        if (depth >= limits::kNesting)
            refuse(concat("past the limit of nesting ", limits::kNesting, " deep"));
    }

    /// Moves to the next token, and returns false at the end of an element.
    bool nextToken()
    {
        m_ordinal += m_xml.readNext() == QXmlStreamReader::StartElement ? 1 : 0;
        return !m_xml.isEndElement() && !m_xml.atEnd();
    }

    bool nextChild()
    {
        while (nextToken()) {
            if (m_xml.isStartElement())
                return true;
        }
        return false;
    }

    /// Moves to the end of the element, and returns the text that is directly in it.
    QString finishElement()
    {
        QString text;
        for (int depth = 1; depth > 0 && !m_xml.atEnd();) {
            depth += nextToken() ? static_cast<int>(m_xml.isStartElement()) : -1;
            if (depth == 1 && m_xml.isCharacters())
                text += m_xml.text();
        }
        return text;
    }

private:
    QXmlStreamReader m_xml;
    int m_ordinal = -1;
};

} // namespace tilestep
