#include "parse_error.h"

namespace tilestep {

void throwParseError(Error error)
{
    throw ParseError(std::move(error));
}

std::optional<Error> parseErrorOf(FunctionRef<void()> work)
{
    try {
        work();
        return std::nullopt;
    } catch (ParseError& failure) {
        return std::move(failure.error);
    }
}

} // namespace tilestep
