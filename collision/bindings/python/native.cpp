// The one call for which ctypes is too slow. The package reaches the rest of the C interface, which is linked into this
// module, through ctypes.

#include <tilestep/c/tilestep.h>

#include <Python.h>

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace {

struct Release {
    void operator()(PyObject* object) const { Py_DECREF(object); }
};
using Reference = std::unique_ptr<PyObject, Release>;

PyTypeObject* moveEndType = nullptr;
PyObject* sidesByBits = nullptr; ///< a tuple of 16 tuples of names
PyObject* valueName = nullptr;

// Each of these returns false with Python's exception set.

bool readNumbers(PyObject* given, std::span<double> numbers, const char* name)
{
    const Reference tuple(PyTuple_CheckExact(given) ? Py_NewRef(given) : PySequence_Tuple(given));
    if (!tuple)
        return false;
    if (PyTuple_Size(tuple.get()) != std::ssize(numbers)) {
        PyErr_Format(PyExc_ValueError, "%s: expected %zu numbers, found %R", name, numbers.size(), given);
        return false;
    }
    for (Py_ssize_t index = 0; double& number : numbers) {
        PyObject* item = PyTuple_GetItem(tuple.get(), index++);
        number = PyLong_CheckExact(item) ? PyLong_AsDouble(item) : PyFloat_AsDouble(item);
        if (number == -1 && PyErr_Occurred())
            return false;
    }
    return true;
}

bool readBox(PyObject* given, TilestepBox& box, const char* name)
{
    std::array<double, 4> numbers{};
    const bool isRead = readNumbers(given, numbers, name);
    box = {numbers[0], numbers[1], numbers[2], numbers[3]};
    return isRead;
}

bool readObstacles(PyObject* given, std::vector<TilestepBox>& boxes)
{
    const Reference iterator(PyObject_GetIter(given));
    while (const Reference box{iterator ? PyIter_Next(iterator.get()) : nullptr}) {
        if (!readBox(box.get(), boxes.emplace_back(), "obstacles"))
            return false;
    }
    return !PyErr_Occurred();
}

/// `handle` is a c_void_p.
template <typename Handle>
bool readHandle(PyObject* handle, const Handle*& pointer, const char* name)
{
    const Reference address(PyObject_GetAttr(handle, valueName));
    if (address.get() == Py_None)
        PyErr_Format(PyExc_ValueError, "the %s is closed", name);
    else if (address)
        pointer = static_cast<const Handle*>(PyLong_AsVoidPtr(address.get()));
    return pointer != nullptr;
}

PyObject* moveEndOf(const TilestepMoveEnd& end)
{
    Reference result(PyStructSequence_New(moveEndType));
    if (!result)
        return nullptr;
    const std::array fields{PyFloat_FromDouble(end.x),
                            PyFloat_FromDouble(end.y),
                            Py_NewRef(PyTuple_GetItem(sidesByBits, end.contacts)),
                            PyLong_FromLongLong(end.ground),
                            PyLong_FromLongLong(end.wall),
                            PyFloat_FromDouble(end.grip)};
    for (Py_ssize_t index = 0; PyObject * field : fields)
        PyStructSequence_SetItem(result.get(), index++, field);
    return PyErr_Occurred() ? nullptr : result.release();
}

/// move(level, resolver, box, delta, flags, obstacles)
PyObject* moveBox(PyObject* /*module*/, PyObject* const* arguments, Py_ssize_t count)
try {
    if (count != 6)
        return PyErr_Format(PyExc_TypeError, "move() takes 6 arguments");
    TilestepMove move{.flags = static_cast<std::uint32_t>(PyLong_AsUnsignedLongMask(arguments[4]))};
    std::array<double, 2> delta{};
    std::vector<TilestepBox> obstacles;
    const TilestepLevel* level = nullptr;
    const TilestepResolver* resolver = nullptr;
    // The handles come last, because reading the others can run Python code that closes them.
    if (!readBox(arguments[2], move.box, "box") || !readNumbers(arguments[3], delta, "delta")
        || (arguments[5] != Py_None && !readObstacles(arguments[5], obstacles))
        || !readHandle(arguments[0], level, "level")
        || (arguments[1] != Py_None && !readHandle(arguments[1], resolver, "resolver")))
        return nullptr;
    move.delta = {delta[0], delta[1]};
    move.obstacles = obstacles.data();
    move.obstacle_count = static_cast<std::uint32_t>(obstacles.size());

    TilestepMoveEnd end;
    const TilestepStatus status = tilestep_move(level, resolver, &move, &end);
    if (status == TILESTEP_OK)
        return moveEndOf(end);
    if (status == TILESTEP_NO_MEMORY)
        return PyErr_NoMemory();
    return PyErr_Format(status == TILESTEP_BAD_ARGUMENT ? PyExc_ValueError : PyExc_RuntimeError, "%s",
                        tilestep_error());
} catch (const std::bad_alloc&) {
    return PyErr_NoMemory();
}

PyObject* namesOfSides(unsigned bits)
{
    const Reference names(PyList_New(0));
    for (const char* name : {"left", "right", "up", "down"}) {
        const Reference text(PyUnicode_InternFromString(name));
        if (!names || !text || ((bits & 1U) != 0 && PyList_Append(names.get(), text.get()) != 0))
            return nullptr;
        bits >>= 1U;
    }
    return PyList_AsTuple(names.get());
}

} // namespace

PyMODINIT_FUNC PyInit__native() // NOLINT(readability-identifier-naming, bugprone-reserved-identifier): Python's name
{
    static std::array<PyMethodDef, 2> methods{
        {{"move", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(moveBox)), METH_FASTCALL}}};
    static PyModuleDef definition{PyModuleDef_HEAD_INIT, "tilestep._native", nullptr, -1, methods.data()};
    static std::array<PyStructSequence_Field, 7> fields{{{"x"}, {"y"}, {"contacts"}, {"ground"}, {"wall"}, {"grip"}}};
    static PyStructSequence_Desc description{"tilestep.MoveEnd", "Where a move ended.", fields.data(), 3};

    Reference module(PyModule_Create(&definition));
    moveEndType = PyStructSequence_NewType(&description);
    valueName = PyUnicode_InternFromString("value");
    sidesByBits = PyTuple_New(16);
    for (unsigned bits = 0; bits < 16 && !PyErr_Occurred(); ++bits)
        PyTuple_SetItem(sidesByBits, bits, namesOfSides(bits));
    if (PyErr_Occurred() || PyModule_AddType(module.get(), moveEndType) != 0
        || PyModule_AddObjectRef(module.get(), "SIDES", sidesByBits) != 0)
        return nullptr;
    return module.release();
}
