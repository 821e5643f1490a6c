#include "file_choice.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>

namespace tilestep {

QStringList recentFiles()
{
    return QSettings().value("recent").toStringList();
}

void rememberRecent(const QString& path)
{
    constexpr qsizetype kMostRecent = 10;
    QStringList recent = recentFiles();
    recent.removeAll(path);
    recent.prepend(path);
    QSettings().setValue("recent", recent.mid(0, kMostRecent));
}

QString askWhereToWrite(QWidget* parent, const QString& title, const QString& suggestion, const QStringList& filters,
                        QString* filter)
{
    QFileDialog dialog(parent, title, suggestion);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto useSuffixOf = [&](const QString& chosen) {
        dialog.setDefaultSuffix(QRegularExpression(R"(\*\.([\w.]+))").match(chosen).captured(1));
    };
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, useSuffixOf);
    useSuffixOf(filters.first());
    if (filter && filters.contains(*filter))
        dialog.selectNameFilter(*filter);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    if (filter)
        *filter = dialog.selectedNameFilter();
    return dialog.selectedFiles().value(0);
}

QString pathBeside(const Document& document, const QString& ending)
{
    QString neighbour = document.path().isEmpty() ? importedFrom(document.level()) : document.path();
    if (neighbour.isEmpty())
        neighbour = recentFiles().value(0);
    return QFileInfo(neighbour).dir().absoluteFilePath(QFileInfo(document.name()).completeBaseName() + ending);
}

} // namespace tilestep
