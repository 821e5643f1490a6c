#include "files.h"

#include "json_text.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/text.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace tilestep {
namespace {

namespace fs = std::filesystem;

std::error_code lastError()
{
    return {errno, std::generic_category()};
}

/// Returns once the bytes are on the disk.
bool writeThrough(std::FILE* file, std::string_view bytes)
{
    if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() || std::fflush(file) != 0)
        return false;
#ifdef _WIN32
    return _commit(_fileno(file)) == 0;
#else
    return fsync(fileno(file)) == 0;
#endif
}

/// Creates a file that did not exist.
std::error_code writeNewFile(const fs::path& path, std::string_view bytes)
{
#ifdef O_TMPFILE
    // Where the file system allows, it gets its name only once it is whole, so a killed process leaves nothing.
    if (std::FILE* unnamed = fdopen(open(path.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666), "wb")) {
        const std::string handle = concat("/proc/self/fd/", fileno(unnamed));
        const bool named = writeThrough(unnamed, bytes)
                           && linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
        std::ignore = std::fclose(unnamed);
        if (named)
            return {};
    }
#endif
#ifdef _WIN32
    std::FILE* file = _wfopen(path.c_str(), L"wbx");
#else
    std::FILE* file = std::fopen(path.c_str(), "wbx");
#endif
    if (!file)
        return lastError();
    const std::error_code failure = writeThrough(file, bytes) ? std::error_code() : lastError();
    return std::fclose(file) != 0 && !failure ? lastError() : failure;
}

} // namespace

Result<> opensAsJsonOrXml(const std::string& opening)
{
    if (firstLetters(opening).find_first_of("{[/<") != 0)
        return Error{.place = "line 1", .cause = "this is another kind of file: it is neither JSON nor XML"};
    return {};
}

Error inFile(const fs::path& path, Error error)
{
    const std::u8string name = path.u8string();
    error.file.assign(name.begin(), name.end());
    return error;
}

Result<std::string> readFile(const fs::path& path, const OpeningCheck& check)
{
    const auto failure = [&](const std::string& cause) { return inFile(path, {.cause = "cannot be read: " + cause}); };
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error)
        return failure(error.message());
    if (!fs::is_regular_file(status))
        return failure(fs::is_directory(status) ? "it is a folder" : "it is not a regular file");
    const std::uintmax_t size = fs::file_size(path, error);
    if (error || size > limits::kFileBytes)
        return failure(error ? error.message() : concat("its ", size, " bytes are past the limit of 1 GiB"));

    std::ifstream stream(path, std::ios::binary);
    if (!stream)
        return failure(lastError().message());
    std::string bytes;
    const auto readUpTo = [&](std::size_t end) {
        const std::size_t start = bytes.size();
        bytes.resize(end);
        return stream.read(bytes.data() + start, static_cast<std::streamsize>(end - start)).good();
    };
    constexpr std::size_t kOpening = 1 << 20;
    if (check && size > 16 * kOpening && readUpTo(kOpening)) {
        if (const auto checked = check(bytes); !checked)
            return inFile(path, checked.error());
    }
    if (!readUpTo(size))
        return failure("it changed while it was being read");
    return bytes;
}

Result<> writeFile(const fs::path& path, std::string_view bytes)
{
    const auto failure = [&](const std::string& cause) {
        return inFile(path, {.cause = "cannot be written: " + cause});
    };
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old))
        return failure(fs::is_directory(old) ? "it is a folder" : "it is not a regular file");
    // A rename would replace a read-only file without a word.
    if (fs::exists(old) && !std::ofstream(path, std::ios::app))
        return failure(lastError().message());

    std::error_code error;
    const fs::path target = fs::weakly_canonical(fs::absolute(path, error), error);
    const fs::path temporary = target.parent_path() / concat(".tilestep-", std::random_device()(), ".tmp");
    if (!error)
        error = writeNewFile(temporary, bytes);
    if (!error && fs::exists(old))
        fs::permissions(temporary, old.permissions(), ignored);
    if (!error)
        fs::rename(temporary, target, error);
    if (!error)
        return {};
    fs::remove(temporary, ignored);
    return failure(error.message());
}

} // namespace tilestep
