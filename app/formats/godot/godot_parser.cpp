#include "formats/strings.h"
#include "godot_text.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

#include <charconv>
#include <limits>

namespace tilestep {
namespace {

class GodotParser {
public:
    GodotParser(std::string_view text, GodotFile& file, GodotLimit& values)
        : m_text(text), m_file(file), m_values(values)
    {
    }

    void readSections()
    {
        while (skipBlanks()) {
            if (take('[')) {
                readHeading();
                continue;
            }
            // A project's settings begin with no heading.
            if (m_file.sections.empty())
                m_file.sections.emplace_back();
            readEntry(m_file.sections.back().body);
        }
    }

private:
    using Kind = GodotValue::Kind;

    [[nodiscard]] std::string place() const { return concat("line ", m_line); }

    [[noreturn]] void expected(std::string_view what) const
    {
        throw ParseError({.place = place(),
                          .cause = m_at < m_text.size() ? concat("not a Godot text file: expected ", what)
                                                        : "the text ends too soon, as if cut off"});
    }

    [[nodiscard]] char next() const { return m_at < m_text.size() ? m_text[m_at] : '\0'; }

    /// Returns whether anything is left.
    bool skipBlanks()
    {
        for (bool inComment = false; m_at < m_text.size(); ++m_at) {
            const char letter = m_text[m_at];
            m_line += letter == '\n' ? 1 : 0;
            inComment = letter == ';' || (inComment && letter != '\n' && letter != '\r');
            if (!inComment && static_cast<unsigned char>(letter) > ' ')
                return true;
        }
        return false;
    }

    bool take(char letter)
    {
        const bool isNext = skipBlanks() && next() == letter;
        m_at += isNext ? 1 : 0;
        return isNext;
    }

    std::string_view readUpTo(std::string_view ends)
    {
        const std::size_t start = std::exchange(m_at, std::min(m_text.find_first_of(ends, m_at), m_text.size()));
        return m_text.substr(start, m_at - start);
    }

    void readHeading()
    {
        GodotSection& section = m_file.sections.emplace_back();
        m_values.spend(1);
        section.place = place();
        section.tag = readUpTo("] \t\r\n");
        while (!take(']'))
            readEntry(section.heading);
        // A file of one resource gives its type in its first heading.
        section.body.type = (section.tag == "resource" ? m_file.sections.front() : section).heading.text("type");
    }

    void readEntry(GodotObject& object)
    {
        GodotEntry& entry = *m_file.entries.emplace_back(std::make_unique<GodotEntry>());
        entry.file = &m_file;
        entry.line = m_line;
        if (take('"')) {
            entry.key = readText();
        } else {
            entry.key = readUpTo("=\r\n");
            entry.key.erase(entry.key.find_last_not_of(" \t") + 1);
        }
        if (!take('=')) {
            m_line = entry.line;
            expected("a line such as key = value");
        }
        entry.value = readValue(0);
        object.entries[entry.key] = &entry;
    }

    /// After the opening quote.
    std::string readText()
    {
        std::string text;
        for (;;) {
            const std::string_view run = readUpTo("\"\\");
            m_line += static_cast<int>(std::ranges::count(run, '\n'));
            text += run;
            if (m_at == m_text.size())
                expected("a closing quote");
            if (m_text[m_at++] == '"')
                return text;
            text += readEscape();
        }
    }

    /// After the backslash.
    std::string readEscape()
    {
        constexpr std::string_view kLetters = "btnfr";
        constexpr std::string_view kMeanings = "\b\t\n\f\r";
        if (m_at == m_text.size())
            expected("an escape");
        const char letter = m_text[m_at++];
        if (letter != 'u' && letter != 'U')
            return {kLetters.find(letter) == std::string_view::npos ? letter : kMeanings[kLetters.find(letter)]};
        const char32_t code = readHex(letter == 'u' ? 4 : 6);
        if (!QChar::isHighSurrogate(code) || m_text.substr(m_at, 2) != "\\u")
            return QString::fromUcs4(&code, 1).toStdString();
        m_at += 2;
        const std::array halves{static_cast<char16_t>(code), static_cast<char16_t>(readHex(4))};
        return QString::fromUtf16(halves.data(), 2).toStdString();
    }

    char32_t readHex(std::size_t count)
    {
        const std::string_view digits = m_text.substr(m_at, count);
        std::uint32_t code = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr != digits.data() + count)
            expected(concat(count, " hexadecimal digits"));
        m_at += count;
        return code;
    }

    static std::optional<double> numberOf(std::string_view word)
    {
        if (word == "inf_neg")
            return -std::numeric_limits<double>::infinity();
        double number = 0;
        const auto read = std::from_chars(word.data(), word.data() + word.size(), number);
        return read.ec == std::errc() && read.ptr == word.data() + word.size() ? std::optional(number) : std::nullopt;
    }

    /// Only the arguments of a call may be bare words, which name types.
    GodotValue readValue(int depth, bool allowsWords = false)
    {
        // What is read from here must still fit within a level's file.
        constexpr int kDeepest = limits::kNesting / 2;
        if (depth > kDeepest)
            throw ParseError({.place = place(), .cause = concat("values are nested past the limit of ", kDeepest)});
        if (take('"') || ((take('&') || take('^')) && take('"')))
            return counted({.kind = Kind::Text, .text = readText()});
        if (take('['))
            return readItems({.kind = Kind::List}, ']', depth, allowsWords);
        if (take('{'))
            return readItems({.kind = Kind::Dictionary}, '}', depth, false);

        const std::string_view word = readUpTo(",:;()[]{}\" \t\r\n");
        if (const auto number = numberOf(word)) {
            m_values.spend(allowsWords ? 0 : 1);
            return {.kind = Kind::Number, .number = *number};
        }
        if (word == "true" || word == "false")
            return counted({.kind = Kind::Flag, .number = word == "true" ? 1.0 : 0.0});
        if (word == "null" || word == "nil")
            return counted({});
        if (word.empty())
            expected("a value");
        if ((word == "Array" || word == "Dictionary") && next() == '[' && take('['))
            readItems({}, ']', depth, true);
        if (take('('))
            return readItems({.kind = Kind::Call, .text = std::string(word)}, ')', depth, true);
        if (!allowsWords)
            expected(concat("a value, found ", inQuotes(toQt(word).left(40).toStdString())));
        return counted({.kind = Kind::Text, .text = std::string(word)});
    }

    GodotValue readItems(GodotValue whole, char end, int depth, bool allowsWords)
    {
        while (!take(end)) {
            GodotValue item = readValue(depth + 1, allowsWords && whole.kind != Kind::List);
            if (whole.kind == Kind::Call && item.kind == Kind::Number)
                whole.numbers.push_back(item.number);
            else
                whole.items.push_back(std::move(item));
            if (!take(',') && !take(':') && next() != end)
                expected(concat("a comma or ", std::string(1, end)));
        }
        return counted(std::move(whole));
    }

    GodotValue counted(GodotValue value)
    {
        m_values.spend(1);
        return value;
    }

    std::string_view m_text;
    GodotFile& m_file;
    GodotLimit& m_values;
    std::size_t m_at = 0;
    int m_line = 1;
};

} // namespace

void parseGodotText(std::string_view text, GodotFile& file, GodotLimit& values)
{
    GodotParser(text, file, values).readSections();
    for (const GodotSection& section : file.sections) {
        const GodotEntry* id = section.heading.find("id");
        if (id && (section.tag == "ext_resource" || section.tag == "sub_resource"))
            (section.tag == "ext_resource" ? file.external : file.internal)[godotId(id->value)] = &section;
    }
}

} // namespace tilestep
