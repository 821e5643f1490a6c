// Debian's Qt is not built with the thread sanitizer, which therefore cannot see that a QFuture or a QSemaphore hands
// data from one thread to another. The linker sends our calls through these wrappers, which tell it.

#include <QFutureInterfaceBase>
#include <QSemaphore>

#include <sanitizer/tsan_interface.h>
#include <sched.h>

namespace {

/// The same for all copies of a future.
void* identityOf(const QFutureInterfaceBase* future)
{
    return &future->mutex();
}

void* identityOf(QSemaphore* semaphore)
{
    return semaphore;
}

enum Direction { Gives = 1, Takes = 2 };

/// Gives before the call, or takes after it, or both.
template <int direction, typename Self, typename Result, typename... Arguments>
Result handOver(Result (*real)(Self*, Arguments...), Self* self, Arguments... arguments)
{
    struct Afterwards {
        void* identity;
        ~Afterwards() { (direction & Takes) != 0 ? __tsan_acquire(identity) : void(); }
    } const afterwards{identityOf(self)};
    if ((direction & Gives) != 0)
        __tsan_release(afterwards.identity);
    return real(self, arguments...);
}

} // namespace

// tests/CMakeLists.txt reads the symbols from these lines.
#define WRAP(symbol, direction, Result, parameters, ...)                                                               \
    extern "C" Result __real_##symbol parameters;                                                                      \
    extern "C" Result __wrap_##symbol parameters                                                                       \
    {                                                                                                                  \
        return handOver<direction>(__real_##symbol, __VA_ARGS__);                                                      \
    }

using Future = QFutureInterfaceBase;

WRAP(_ZN20QFutureInterfaceBase13reportStartedEv, Gives, void, (Future * self), self)
WRAP(_ZN20QFutureInterfaceBase14reportFinishedEv, Gives, void, (Future * self), self)
WRAP(_ZNK20QFutureInterfaceBase6derefTEv, Gives | Takes, bool, (Future * self), self)
WRAP(_ZNK20QFutureInterfaceBase10isCanceledEv, Takes, bool, (Future * self), self)
WRAP(_ZNK20QFutureInterfaceBase10isFinishedEv, Takes, bool, (Future * self), self)
WRAP(_ZNK20QFutureInterfaceBase9isRunningEv, Takes, bool, (Future * self), self)
WRAP(_ZN20QFutureInterfaceBase15waitForFinishedEv, Takes, void, (Future * self), self)
WRAP(_ZN20QFutureInterfaceBase13waitForResultEi, Takes, void, (Future * self, int index), self, index)
WRAP(_ZN10QSemaphore7releaseEi, Gives, void, (QSemaphore * self, int count), self, count)
WRAP(_ZN10QSemaphore10tryAcquireEii, Takes, bool, (QSemaphore * self, int count, int wait), self, count, wait)

// QProcess starts a program in a child that shares our memory. The sanitizer then takes this process for the child, and
// checks nothing more in it. A child with memory of its own does no harm.
extern "C" int __interceptor_clone(int (*run)(void*), void* stack, int flags, void* argument, int* handle, void*, int*);

extern "C" int cloneApart(int (*run)(void*), void* stack, int flags, void* argument, int* handle) __asm__("clone");

int cloneApart(int (*run)(void*), void* stack, int flags, void* argument, int* handle)
{
    return __interceptor_clone(run, stack, flags & ~CLONE_VM, argument, handle, nullptr, nullptr);
}
