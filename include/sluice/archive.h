// Saving and restoring state.
#pragma once

#include <sluice/ticks.h>

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace sluice {

class Element;
class ItemList;
struct Item;
struct Timer;

/// Throws the ModelError that says a snapshot is damaged.
[[noreturn]] void refuse_snapshot(std::string_view cause);

/// One list of named fields serves both directions: `archive("count", count_)` writes the field or reads it.
///
/// Save only what changes during a run. Loading is done on a Run that was just reset, with its timers and items
/// cleared. A field that a snapshot lacks keeps its value, so a later release may add fields; it may not rename them.
class Archive {
public:
    [[nodiscard]] virtual bool loading() const = 0;

    virtual void field(std::string_view name, int64_t& value) = 0;
    /// Any script value, so also text, an element or a list.
    virtual void field(std::string_view name, double& value) = 0;
    virtual void field(std::string_view name, std::string& value) = 0;
    virtual void field(std::string_view name, std::vector<int64_t>& values) = 0;
    virtual void field(std::string_view name, std::vector<double>& values) = 0;
    /// Schedules it again on loading. Its owner, phase and `background` are not saved, and must be set already.
    virtual void field(std::string_view name, Timer& timer) = 0;
    /// A reference, which may be null. The item itself is saved once, with its attributes and its timer.
    virtual void field(std::string_view name, Item*& item) = 0;
    virtual void field(std::string_view name, ItemList& items) = 0;
    virtual void field(std::string_view name, Element*& element) = 0;

    /// Fields up to the matching `leave` stand under `name`, or under `name` and `index`.
    virtual void enter(std::string_view name, size_t index) = 0;
    virtual void leave() = 0;

    /// Any field above, any whole number, flag or enumeration, a vector of those, or an object with `save(Archive&)`.
    template <class T>
    void operator()(std::string_view name, T& value) {
        if constexpr (requires { field(name, value); }) {
            field(name, value);
        } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            auto wide = static_cast<int64_t>(value);
            field(name, wide);
            value = static_cast<T>(wide);
            require(static_cast<int64_t>(value) == wide, "a number does not fit its field");
        } else if constexpr (std::is_pointer_v<T>) {
            Element* element = value;
            field(name, element);
            value = dynamic_cast<T>(element);
            require(value != nullptr || element == nullptr, "an element is of the wrong type");
        } else if constexpr (requires { value.save(*this); }) {
            enter(name, 0);
            value.save(*this);
            leave();
        } else if constexpr (std::is_integral_v<typename T::value_type>) {
            std::vector<int64_t> wide(value.begin(), value.end());
            field(name, wide);
            value.assign(wide.begin(), wide.end());
        } else {
            sequence(name, value, [this](auto& entry) { (*this)("value", entry); });
        }
    }

    /// A number that is refused unless it lies between `least` and `most`.
    template <class T>
    void within(std::string_view name, T& value, std::type_identity_t<T> least, std::type_identity_t<T> most) {
        (*this)(name, value);
        require_field(value >= least && value <= most, name);
    }
    /// A count, which must not be negative and must have room to grow.
    template <class T>
    void counter(std::string_view name, T& value) {
        within(name, value, 0, std::numeric_limits<T>::max() / 2);
    }
    /// A time or a duration that is not negative, and may be `never`.
    void ticks(std::string_view name, Tick& value) {
        field(name, value);
        require_field((value >= 0 && value <= too_late) || value == never, name);
    }

    /// A container that can be resized; `fields` lists the fields of one entry.
    template <class Container, class Fields>
    void sequence(std::string_view name, Container& entries, Fields fields) {
        enter(name, 0);
        entries.resize(count("size", entries.size()));
        size_t index = 0;
        for (auto& entry : entries) {
            enter("entry", index++);
            fields(entry);
            leave();
        }
        leave();
    }

    /// Writes `size` and gives it back, or reads it and checks that the snapshot could hold that many entries.
    virtual size_t count(std::string_view name, size_t size) = 0;

    /// No part of the state that is being read can have more entries than this.
    [[nodiscard]] virtual size_t most_entries() const { return SIZE_MAX; }

    /// On loading, runs `step` once every element and service is loaded.
    virtual void afterwards(std::function<void()> step) = 0;
    /// A file can hold anything, so check what the code relies on: an index in range, a reference that is not null.
    void require(bool holds, std::string_view otherwise) const {
        if (!holds && loading()) {
            refuse_snapshot(otherwise);
        }
    }
    /// Saves a constant of the model, and gives what it was when the snapshot was saved: a fork may have changed it.
    template <class T>
    T as_saved(std::string_view name, T setting) {
        (*this)(name, setting);
        return setting;
    }

protected:
    ~Archive() = default;

private:
    void require_field(bool in_range, std::string_view name) const {
        if (!in_range) {
            require(false, "the field '" + std::string(name) + "' is out of range");
        }
    }
};

}  // namespace sluice
