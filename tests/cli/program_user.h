#pragma once

#include "io/quotes.h"
#include "support/suite.h"

#include <QFile>
#include <QProcess>
#include <QTemporaryDir>

#include <sys/resource.h>

#include <optional>

namespace tilestep::test {

/// For a test class that runs the real program, with no display, in a scratch folder.
class ProgramUser {
protected:
#ifdef TILESTEP_SANITIZED
    static constexpr bool kCanLimitMemory = false;
#else
    static constexpr bool kCanLimitMemory = true;
#endif

    /// Returns the exit status, or -1 after a crash or a hang. Single quotes in `input` become double ones.
    int execute(const QStringList& arguments, const std::string& input = {})
    {
        return executeWithin(0, arguments, input);
    }

    /// As execute(), in an address space of that many MiB, if that is not 0 and kCanLimitMemory.
    int executeWithin(rlim_t memoryMiB, const QStringList& arguments, const std::string& input = {})
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        if (!m_platform.isEmpty())
            environment.insert("QT_QPA_PLATFORM", m_platform);
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_folder->path());
        if (const rlimit limit{memoryMiB << 20U, memoryMiB << 20U}; kCanLimitMemory && memoryMiB > 0)
            process.setChildProcessModifier([limit] { setrlimit(RLIMIT_AS, &limit); });
        process.start(TILESTEP_PROGRAM, arguments);
        process.write(quotes(input).c_str());
        process.closeWriteChannel();
        const bool finished = process.waitForFinished(120'000);
        m_out = process.readAllStandardOutput().replace("\r\n", "\n");
        m_err = process.readAllStandardError().replace("\r\n", "\n");
        return finished && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    }

    /// Single quotes become double ones.
    void write(const QString& name, const std::string& text) const
    {
        QFile file(m_folder->filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(QByteArray::fromStdString(quotes(text)));
    }

    [[nodiscard]] QByteArray read(const QString& name) const
    {
        QFile file(m_folder->filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    std::optional<QTemporaryDir> m_folder;
    QString m_platform; ///< a Qt platform that stands in for a display, if any
    QByteArray m_out;
    QByteArray m_err;
};

} // namespace tilestep::test
