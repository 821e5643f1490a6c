#pragma once

#include "document/document.h"

class QWidget;

// Helping the user to choose a file.

namespace tilestep {

/// The levels that were opened or saved last, the latest first.
[[nodiscard]] QStringList recentFiles();
void rememberRecent(const QString& path);

/// Asks for a file to write, adding the chosen filter's suffix to a name that has none. `filter` is the one of
/// `filters` to begin with, and is set to the one chosen. Empty if the user cancels.
[[nodiscard]] QString askWhereToWrite(QWidget* parent, const QString& title, const QString& suggestion,
                                      const QStringList& filters, QString* filter = nullptr);

/// A path beside the level's file, or in the last folder used, with the level's name and `ending`.
[[nodiscard]] QString pathBeside(const Document& document, const QString& ending);

} // namespace tilestep
