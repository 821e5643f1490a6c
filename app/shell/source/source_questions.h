#pragma once

#include "shell/keeping_questions.h"

// What the user is asked and told when a level is saved into another program's file.

namespace tilestep {

/// Asks before the first save of a file, and remembers a yes from one run of the program to the next.
[[nodiscard]] Overwrite askOnceToSaveInPlace(QWidget* parent, const SourceLevel& source);
[[nodiscard]] Overwrite askOnceToSaveProjectInPlace(QWidget* parent, const QString& path);
void rememberSavingInPlace(const QString& path);

/// Each returns whether the user wants to save under another name.
[[nodiscard]] bool sayArtCannotBeKept(QWidget* parent, const SourceLevel& source);
[[nodiscard]] bool sayWhatWasLeftOut(QWidget* parent, const QString& path, const std::vector<std::string>& sentences);

/// Says which files now hold the level.
[[nodiscard]] QString sentenceOfSave(const SavedInPlace& saved);

} // namespace tilestep
