#include "files.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/text.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace tilestep {
namespace {

namespace fs = std::filesystem;

std::error_code lastError()
{
    return {errno, std::generic_category()};
}

/// Creates a file that did not exist, and returns once its bytes are on the disk.
std::error_code writeNewFile(const fs::path& path, std::string_view bytes)
{
#ifdef _WIN32
    std::FILE* file = _wfopen(path.c_str(), L"wbx");
    const auto sync = [&] { return _commit(_fileno(file)); };
#else
    std::FILE* file = std::fopen(path.c_str(), "wbx");
    const auto sync = [&] { return fsync(fileno(file)); };
#endif
    if (!file)
        return lastError();
    const bool written =
        std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0 && sync() == 0;
    const std::error_code failure = written ? std::error_code() : lastError();
    return std::fclose(file) != 0 && !failure ? lastError() : failure;
}

} // namespace

Error inFile(const fs::path& path, Error error)
{
    const std::u8string name = path.u8string();
    error.file.assign(name.begin(), name.end());
    return error;
}

Result<std::string> readFile(const fs::path& path)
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
    std::string bytes(size, '\0');
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size)))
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
    const fs::path target = fs::weakly_canonical(path, error);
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
