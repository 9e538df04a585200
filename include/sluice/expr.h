// Compiled scripts, as the kernel and the elements see them. The compiler is in src/script.
#pragma once

#include <sluice/random.h>
#include <sluice/ticks.h>

#include <cmath>
#include <optional>
#include <span>
#include <string_view>

namespace sluice {

struct Item;
struct Message;
struct Outline;
class Topic;

/// What one evaluation sees beyond the Run that the script is bound to.
struct Frame {
    /// What `now` reads. Looking ahead and stepped elements set it to other times than the Run's.
    Tick now = 0;
    Item* item = nullptr;
    const Message* message = nullptr;
    uint32_t turns = 0;     ///< Of the script's loops so far.
    bool returned = false;  ///< A `return` is on its way out.
};

struct Range {
    double low;
    double high;
};

/// A node of a compiled script, bound by pointers to the memory of one Run. Ops live in the Run's arena and are never
/// destroyed through this type.
class Op {
public:
    virtual double eval(Frame& frame) const = 0;
    /// Bounds on the value from `frame.now` to `until`, both included, if no event comes between. The default is for
    /// values that only events change.
    virtual Range range(Frame& frame, Tick /*until*/) const {
        const double value = eval(frame);
        return {value, value};
    }
    /// The first tick after `frame.now` at which the value may differ, if the op can work that out; else 0.
    [[nodiscard]] virtual Tick next_step(Frame& /*frame*/) const { return 0; }
    /// The value, if it is known at load.
    [[nodiscard]] virtual std::optional<double> constant() const { return std::nullopt; }

    /// For a bare `exponential(constant)`: its mean and the key of its stream, so that the draw can be inlined.
    struct Exponential {
        double mean;
        uint64_t key;
    };
    [[nodiscard]] virtual std::optional<Exponential> exponential() const { return std::nullopt; }

protected:
    ~Op() = default;
};

/// State that moves between events.
class Motion {
public:
    /// How far ahead ops can read it. Its Topic is notified when that grows, and at each jump.
    [[nodiscard]] virtual Tick known_until() const = 0;
    /// False if at `time`, the present, it has only become known further ahead.
    [[nodiscard]] virtual bool jumped_at(Tick /*time*/) const { return true; }

protected:
    ~Motion() = default;
};

/// What a script depends on. Watched expressions that share one with topics always have the same value.
struct Reads {
    std::span<Topic* const> topics;  ///< Complete only if the script is `Use::watched`.
    std::span<const Motion* const> motions;
    bool item = false;        ///< The item at hand.
    bool continuous = false;  ///< `now`, `item.age` or a Motion: the value can change with no event.
    bool repeats = false;     ///< A profile that repeats for ever.
    bool draws = false;
    bool outside = false;                   ///< It reads or changes a variable or another element.
    Tick period = 0;                        ///< If not 0, what the clock does to the value repeats after this long...
    std::span<const Op* const> thresholds;  ///< ...until one of these, such as `now > 3`, takes its next step.

    /// Whether anything but a different item can change the value.
    [[nodiscard]] bool changes() const { return continuous || !topics.empty(); }
};

/// An expression or a hook. It is empty, and false, if the model does not give it.
class Expr {
public:
    Expr() = default;
    Expr(const Op* op, const Reads* reads) : op_(op), reads_(reads) {}

    explicit operator bool() const { return op_ != nullptr; }
    double operator()(Frame frame) const { return op_->eval(frame); }

    [[nodiscard]] const Op* op() const { return op_; }
    [[nodiscard]] const Reads& reads() const { return *reads_; }
    [[nodiscard]] std::optional<double> constant() const { return op_ != nullptr ? op_->constant() : std::nullopt; }

private:
    const Op* op_ = nullptr;
    const Reads* reads_ = nullptr;
};

/// What a watcher of a continuous expression waits for.
enum class Change : uint8_t {
    turns_true,  ///< The value is not 0.
    truth,       ///< It is 0 and was not, or the other way round.
    whole_part,  ///< Rounded down, it differs from what it is at `frame.now`.
    value,       ///< It differs at all.
};

/// The first tick after `frame.now` at which the change has come, if no event comes between; else `never`. It looks no
/// further than `until`, nor than the motions are known. A long search stops early and gives the tick it has reached,
/// so the caller must look at the value then, and ask again.
Tick next_change(const Expr& expr, Frame frame, Change change, Tick until);

/// A name that one script can read, such as a signal's `value`.
struct Binding {
    std::string_view name;
    const double* value;
};

/// How an element will use a script, which decides what the script may do.
struct Use {
    bool item = false;                    ///< It may read `item`, and assign its attributes unless `watched`.
    bool watched = false;                 ///< The engine watches it: it may not draw, assign or send.
    bool statements = false;              ///< It is run for its effects, and need give no value.
    bool any_value = false;               ///< It may give text, an element or a list, and not only a number.
    bool message = false;                 ///< It may read `msg`.
    bool own_names = false;               ///< The element's own figures can be named without `self.`.
    bool results = false;                 ///< It runs at the end of a replication, and may read any result.
    bool drawing = false;                 ///< It adds to a picture, and may not draw numbers, assign or send.
    bool duration = false;                ///< It goes to `Duration::set`, which makes a bare exponential draw itself.
    std::span<const Binding> names = {};  // NOLINT(readability-redundant-member-init): lets callers leave it out
    Outline* outline = nullptr;           ///< If not null, it receives the structure of the expression.
};

/// An expression for a length of time. Constants and exponentials, which most are, are ready in advance.
class Duration {
public:
    Duration() { next_ = ahead_.data(); }
    Duration(const Duration&) = delete;
    Duration& operator=(const Duration&) = delete;

    /// Takes `expr`, in place, since the Run seeds the stream inside. `name` is for messages, and must last.
    void set(class Run& run, const Expr& expr, std::string_view name);

    void set_exponential(class Run& run, double mean, uint64_t key);

    explicit operator bool() const { return kind_ != Kind::absent; }
    [[nodiscard]] std::optional<Tick> constant() const {
        return kind_ == Kind::constant ? std::optional(*next_) : std::nullopt;
    }

    /// Fails the run if the value is negative or not a number. Gives `never` for `inf`.
    [[gnu::always_inline]] Tick operator()(Tick now, Item* item) {
        const Tick ticks = peek();
        if (ticks <= 0) [[unlikely]] {
            return evaluate(now, item);
        }
        pop();
        return ticks;
    }
    /// The next value, if it is at hand and above 0; else 0 or less.
    [[nodiscard]] Tick peek() const { return *next_; }
    /// Uses up a value above 0 that `peek` has given.
    void pop() { next_ = reinterpret_cast<Tick*>(reinterpret_cast<char*>(next_) + step_); }
    /// Puts the draws that were made ahead back into the stream, which may then be read or set.
    void rewind();

private:
    enum class Kind : uint8_t { absent, constant, exponential, general };
    struct General {
        const Op* op;
        std::string_view name;
    };
    static constexpr Tick none_left = -1;

    Tick evaluate(Tick now, Item* item);
    void draw_ahead();

    Tick* next_;
    uint8_t step_ = 0;  // In bytes.
    Kind kind_ = Kind::absent;
    uint8_t draws_ = 0;  // Made at once. They are followed by `none_left`.
    Stream stream_;
    union {
        double mean_ = 0;  // In ticks.
        const General* general_;
    };
    std::array<Tick, draw::block> ahead_{};  // A small model has room for a longer block elsewhere.
};

/// `units` as ticks. Fails the run, naming `what`, if it is negative or not a number.
Tick checked_ticks(double units, std::string_view what);

}  // namespace sluice
