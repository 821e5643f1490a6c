#include "shell_words.h"

#include <QProcess>
#include <QRegularExpression>

namespace tilestep {

Result<QStringList> shellWords(const QString& command)
{
    // QProcess knows only double quotes, and drops an empty word. So each quoted piece is respelt, around a mark.
    static const QRegularExpression kPiece(R"re('([^']*)'|\\([\s\S])|"((?:[^"\\]|\\[\s\S])*)"|([^'"])|(.))re");
    static const QRegularExpression kEscape(R"(\\(["\\$`]))");
    constexpr QChar kMark(0xffff);
    QString respelt;
    for (const QRegularExpressionMatch& piece : kPiece.globalMatch(command)) {
        if (piece.hasCaptured(5))
            return Error{.cause = "the command has a " + piece.captured().toStdString() + " that is never closed"};
        QString quoted = piece.captured(1) + piece.captured(2) + piece.captured(3).replace(kEscape, "\\1");
        respelt += piece.hasCaptured(4) ? piece.captured()
                                        : '"' + (kMark + quoted.replace('"', "\"\"\"")) + kMark + '"' + kMark;
    }
    QStringList words = QProcess::splitCommand(respelt).replaceInStrings(QString(kMark), QString(""));
    return words.empty() ? Result<QStringList>(Error{.cause = "the command is empty"}) : words;
}

} // namespace tilestep
