#pragma once

#include "document/image_store.h"
#include "formats/import/import.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;
class QTreeWidget;

namespace tilestep {

class ImportPreview;

/// Shows what an imported file's collision was guessed to be, over its art and with the reasons, and lets the user
/// change that, the level and the hero. Each change reads the file again, so what is shown is what will be opened.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// Reads the file with other options, which it may add to. It reports its own failures, and then returns nothing.
    using Read = std::function<std::optional<OpenedLevel>(ReadOptions&)>;

    /// `opened` is what `options` gave.
    ImportDialog(QWidget* parent, OpenedLevel opened, ReadOptions options, Read read, ImageStore& images);

    /// Those that give the level as it is shown.
    [[nodiscard]] ReadOptions options() const;

private:
    void change(const std::function<void(ImportChoices&)>& edit);
    void refresh();
    void listSources();

    OpenedLevel m_opened;
    ReadOptions m_options;
    Read m_read;
    QComboBox* m_levels;
    QComboBox* m_hero;
    QLabel* m_heroNote;
    QTreeWidget* m_sources;
    QPlainTextEdit* m_warnings;
    QPushButton* m_nextGuess = nullptr;
    ImportPreview* m_preview = nullptr;
};

} // namespace tilestep
