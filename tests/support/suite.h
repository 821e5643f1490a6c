#pragma once

#include <QTest>

#include <functional>
#include <memory>

namespace tilestep::test {

/// Makes a test class runnable under the name of its file, without `tst_` and `.cpp`.
bool registerSuite(const char* file, std::function<std::unique_ptr<QObject>()> create);

} // namespace tilestep::test

/// Ends a test file, before its `.moc` include.
#define TILESTEP_SUITE(Class)                                                                                          \
    const bool kRegistered##Class = ::tilestep::test::registerSuite(__FILE__, [] { return std::make_unique<Class>(); })

/// As QVERIFY for a Result, but shows its error.
#define VERIFY_OK(result)                                                                                              \
    do {                                                                                                               \
        const auto& verified = (result);                                                                               \
        QVERIFY2(verified, verified ? "" : verified.error().message().c_str());                                        \
    } while (false)

/// Compares two numbers to within 1e-9.
#define COMPARE_NEAR(actual, expected)                                                                                 \
    QVERIFY2(std::abs((actual) - (expected)) <= 1e-9,                                                                  \
             qPrintable(QString::asprintf("%.12g is not %.12g", double(actual), double(expected))))
