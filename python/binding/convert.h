// Text, values, tables and errors between C++ and Python.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <sluice/limits.h>
#include <sluice/run.h>
#include <sluice/table.h>

#include "interrupts.h"

namespace sluice::python {

namespace py = pybind11;

/// Users' files need not be UTF-8.
inline py::str to_str(std::string_view text) {
    return py::reinterpret_steal<py::str>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

template <class Texts>
py::list to_strs(const Texts& texts) {
    py::list list;
    for (const auto& text : texts) list.append(to_str(text));
    return list;
}

inline py::object to_python(const Run& run, double value) {
    if (kind_of(value) == ValueKind::number) return py::float_(value);
    if (kind_of(value) == ValueKind::unset) return py::none();
    if (kind_of(value) != ValueKind::list) return to_str(run.describe(value));
    py::list list;
    for (const double entry : run.values().list_of(value)) list.append(to_python(run, entry));
    return list;
}

inline double to_value(Run& run, py::handle value, int depth = 0) {
    if (py::isinstance<py::str>(value)) return run.values().text(value.cast<std::string>());
    if (!py::isinstance<py::iterable>(value)) {
        const double number = py::float_(py::reinterpret_borrow<py::object>(value));
        return number == number ? number : undefined;  // Other NaNs stand for text and lists.
    }
    if (depth == limits::script_nesting) throw ModelError("the list nests too deep");
    std::vector<double> entries;
    for (const py::handle entry : value) entries.push_back(to_value(run, entry, depth + 1));
    return run.values().list(std::move(entries));
}

template <class T>
std::vector<T> to_vector(py::handle array) {
    const py::buffer_info info = array.cast<py::buffer>().request();
    if (info.ndim != 1 || info.itemsize != sizeof(T) || (info.size > 1 && info.strides[0] != sizeof(T))) {
        throw py::type_error("a column must be one block of 8-byte numbers");
    }
    return {static_cast<const T*>(info.ptr), static_cast<const T*>(info.ptr) + info.size};
}

/// Each column is (name, numbers), (name, texts) or (name, microseconds, offsets from UTC or None).
inline std::shared_ptr<const Table> to_table(const std::string& name, py::handle columns) {
    std::vector<Column> all;
    for (const py::handle each : columns) {
        const auto parts = each.cast<py::tuple>();
        Column& column = all.emplace_back(Column{parts[0].cast<std::string>(), {}});
        if (py::isinstance<py::list>(parts[1])) {
            column.values = parts[1].cast<std::vector<std::string>>();
        } else if (parts.size() == 2) {
            column.values = to_vector<double>(parts[1]);
        } else {
            const std::vector<int64_t> offsets =
                parts[2].is_none() ? std::vector<int64_t>() : to_vector<int64_t>(parts[2]);
            auto& dates = column.values.emplace<std::vector<Date>>();
            for (const int64_t time : to_vector<int64_t>(parts[1])) dates.push_back({time, std::nullopt});
            for (size_t row = 0; row < offsets.size(); ++row) dates.at(row).utc_offset = offsets[row];
        }
    }
    return Table::from_columns(name, std::move(all));
}

/// Calls `work(cancel flag)` without the interpreter lock. Ctrl-C sets the flag, and is raised once it returns.
template <class Work>
auto unlocked(Work work) {
    bool interrupted = false;
    auto result = [&] {
        const Interrupts interrupts;
        const py::gil_scoped_release release;
        auto made = work(interrupts.flag());
        interrupted = interrupts.came();
        return made;
    }();
    if (!interrupted) return result;
    // Even if a handler of the user's own raises nothing, half a job is no answer.
    if (PyErr_CheckSignals() == 0) PyErr_SetNone(PyExc_KeyboardInterrupt);
    throw py::error_already_set();
}

template <class... Fields>
void raise_error(const char* type_name, std::string_view text, Fields&&... fields) {
    const py::object type = py::module_::import("sluice.errors").attr(type_name);
    PyErr_SetObject(type.ptr(), type(to_str(text), std::forward<Fields>(fields)...).ptr());
}

inline void translate_error(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const ModelError& error) {
        py::list mistakes;
        for (const Diagnostic& each : error.diagnostics()) {
            if (each.warning) continue;
            mistakes.append(py::make_tuple(to_str(each.file), each.place.line, each.place.column, to_str(each.message),
                                           to_str(each.hint)));
        }
        raise_error("ModelError", error.what(), mistakes);
    } catch (const RunError& error) {
        raise_error("RunError", error.what(), error.time, to_strs(error.elements), error.replication, error.seed);
    } catch (const std::system_error& error) {
        PyErr_SetObject(PyExc_OSError, py::make_tuple(error.code().value(), to_str(error.what())).ptr());
    }
}

}  // namespace sluice::python
