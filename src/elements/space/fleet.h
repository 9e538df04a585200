// Movers that share a line of errands.
#pragma once

#include <sluice/element.h>

#include <deque>

#include "elements/space/errand.h"

namespace sluice {

class Mover;
class Transport;

/// Each mover has one to itself, as has each dispatcher and each array of movers that is given work.
class Fleet {
public:
    enum class Rule : uint8_t { nearest, first_free };
    using Line = std::deque<Errand*>;

    explicit Fleet(Transport& transport) : transport_(transport) {}

    // Loading.
    void add(Mover& mover);
    void read_rule(const Setup& setup, const Element& dispatcher);
    /// Adds the figure `waiting`.
    void figures(Figures& figures);

    /// Gives it to a free mover, or puts it in line, where it may interrupt one.
    void submit(Errand& errand);
    /// Its dispatcher is resumed: gives out what has gathered.
    void hand_out();
    /// The first in line that `mover` could do and that has a priority above `floor`; or null.
    Errand* first_for(Mover& mover, std::optional<double> floor, bool preempting);
    /// The first that `mover` could carry from `sender`; or null.
    Errand* first_from(const Holder& sender, Mover& mover);
    /// Takes it out of line, or in its stead the one whose item its sender would let go first.
    Errand& take(Errand& errand, Mover& mover);
    /// Takes it out of line.
    void remove(Errand& errand);

    [[nodiscard]] const std::vector<Mover*>& members() const { return members_; }
    [[nodiscard]] const Line& line() const { return line_; }
    void reset() { line_.clear(); }
    void save(Archive& archive);

private:
    [[nodiscard]] bool is_open() const { return dispatcher_ == nullptr || !dispatcher_->stopped(); }
    /// Lower is better, and infinite is not at all.
    double cost(Mover& mover, Errand& errand);
    bool suits(Mover& mover, Errand& errand);
    Mover* choose(Errand& errand);
    void interrupt_for(Errand& errand);

    Transport& transport_;
    std::vector<Mover*> members_;
    Line line_;
    Topic changes_;
    Rule rule_ = Rule::nearest;
    Expr cost_;
    const Element* dispatcher_ = nullptr;
    double candidate_ = unset;  // What `cost` reads.
    double distance_ = 0;
    double priority_ = 0;
};

}  // namespace sluice
