#pragma once

#include <tilestep/geometry/compact.h>

#include <type_traits>

namespace tilestep {

template <typename Signature>
class FunctionRef;

/// Calls a function object that outlives it, as std::function_ref does from C++26.
template <typename Returned, typename... Arguments>
class FunctionRef<Returned(Arguments...)> {
public:
    template <typename Function>
    FunctionRef(const Function& function)
        : m_function(&function), m_call([](const void* called, Arguments... arguments) -> Returned {
              return (*static_cast<const Function*>(called))(arguments...);
          })
    {
    }

    Returned operator()(Arguments... arguments) const { return m_call(m_function, arguments...); }

private:
    const void* m_function;
    Returned (*m_call)(const void*, Arguments...);
};

/// Whether a template that was given a `Visit` should call itself with a `Ref` to that, so that all of its callers
/// share one copy of its code.
template <typename Visit, typename Ref>
inline constexpr bool kSharesCode = kCompact && !std::is_same_v<Visit, Ref>;

} // namespace tilestep
