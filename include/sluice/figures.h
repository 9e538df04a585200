// The figures that an element shows to scripts.
#pragma once

#include <sluice/arena.h>
#include <sluice/expr.h>

#include <string_view>

namespace sluice {

class Element;

/// Assigns to a figure.
class Setter {
public:
    virtual void set(Frame& frame, double value) const = 0;
    /// While loading: a script of `writer`, or of the model if that is null, assigns the figure.
    virtual void expect(const Element* /*writer*/) const {}

protected:
    ~Setter() = default;
};

struct Figure {
    const Op* read = nullptr;
    const Setter* write = nullptr;   ///< Null if scripts may only read it.
    Topic* topic = nullptr;          ///< Null for the element's own `changes()`.
    const Motion* motion = nullptr;  ///< Set if it moves between events; `read` then has a true `range`.
    bool any_value = false;          ///< It may be text, an element or a list.
    const double* slot = nullptr;    ///< If not null, `read` only reads this.
};

/// An element lists all its figures to this, which keeps those that it wants. Names may have dots: `location.x`.
class Figures {
public:
    [[nodiscard]] virtual bool wants(std::string_view name) = 0;
    /// Follows a `wants` that gave true. The figure's parts are made in `arena`.
    virtual void take(const Figure& figure) = 0;
    [[nodiscard]] virtual Arena& arena() = 0;

    /// A figure that only events change: `figures.add("content", [this] { return content_; })`.
    template <class Read>
    void add(std::string_view name, Read read, bool any_value = false) {
        if (wants(name)) {
            take({.read = arena().make<Reader<Read>>(read), .any_value = any_value});
        }
    }

protected:
    ~Figures() = default;

private:
    template <class Read>
    struct Reader final : Op {
        explicit Reader(Read function) : read(function) {}
        double eval(Frame& /*frame*/) const override { return static_cast<double>(read()); }
        Read read;
    };
};

}  // namespace sluice
