// Elements that compute in steps on their own clocks, joined by links of time-stamped records.
#pragma once

#include <sluice/element.h>

#include <limits>
#include <string>

namespace sluice {

class RecordLink;
class Runner;
class Stepped;
class Track;

enum class RecordKind : uint8_t {
    instant,  ///< The value at its stamp.
    total,    ///< The amount from its stamp to the next.
    mean,     ///< The average from its stamp to the next.
};

/// What the records of a port mean. An input takes from its provider whatever it leaves out.
struct RecordFormat {
    // NOLINTBEGIN(readability-redundant-member-init): lets declarations leave fields out
    std::optional<RecordKind> kind = {};
    std::string unit = {};
    std::vector<size_t> shape = {};        ///< Up to three sizes. A scalar has none.
    std::vector<std::string> fields = {};  ///< The values in each cell. A cell with one value needs none.
    // NOLINTEND(readability-redundant-member-init)

    [[nodiscard]] size_t cells() const;
    /// The numbers in one record: field by field, and in each the cells with the last index running fastest.
    [[nodiscard]] size_t width() const { return cells() * (fields.empty() ? 1 : fields.size()); }
    [[nodiscard]] bool covers_interval() const { return kind && *kind != RecordKind::instant; }
};

/// A member of a Stepped for each input that it declares, in that order. Its settings are fixed once the model is
/// loaded.
class Input {
public:
    explicit Input(Stepped& element, RecordFormat its_format = {});
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;

    RecordFormat format;
    Tick ahead = 0;   ///< The step at T reads it at T + ahead, or at 0 if that is earlier.
    Tick window = 0;  ///< The interval that a total or a mean covers; 0 for one step.
    double least = -std::numeric_limits<double>::infinity();  ///< A lower value fails the run.
    bool optional = false;                                    ///< It need not be connected, and then reads 0.
    bool takes_gaps = false;  ///< Where its provider has no data it reads NaN, and the run goes on.

    /// What the step under way reads, already converted, resampled and mapped.
    [[nodiscard]] double value() const { return value_; }
    [[nodiscard]] std::span<const double> values() const { return cells_.empty() ? std::span(&value_, 1) : cells_; }
    /// The same for each step of `Stepped::step_batch`.
    [[nodiscard]] const double* batch() const { return batch_.data(); }
    [[nodiscard]] bool connected() const { return link_ != nullptr; }
    /// The format of the port that feeds it. From `Stepped::adapt` on.
    [[nodiscard]] const RecordFormat& provided() const;

private:
    friend class RecordLink;
    double value_ = 0;
    std::vector<double> cells_;
    std::vector<double> batch_;
    RecordLink* link_ = nullptr;
};

/// A member of a Stepped for each output that it declares, in that order.
class Output {
public:
    /// How its element sends. The more that is promised, the less its readers wait and keep.
    enum class Habit : uint8_t {
        every_step,  ///< `send`, in every step.
        some_steps,  ///< `send`, but not in every step.
        any_stamp,   ///< It also uses `send_at`.
    };

    explicit Output(Stepped& element, RecordFormat its_format = {});
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;

    RecordFormat format;
    Habit habit = Habit::every_step;
    std::vector<double> initial;  ///< Its record at 0, if not empty.

    /// Stamps the time of the step, or its end if the element forecasts. `values` has the format's width.
    void send(double value);
    void send(std::span<const double> values);
    /// One number for each step of `Stepped::step_batch`.
    void send_batch(std::span<const double> values);
    /// Discards every record stamped `stamp` or later, and adds this one.
    void send_at(Tick stamp, std::span<const double> values);

    /// Whether a link, a script or `watch` reads it. From `Stepped::adapt` on.
    [[nodiscard]] bool used() const;
    [[nodiscard]] Track& track() const { return *track_; }

private:
    friend class Runner;
    Track* track_ = nullptr;
};

/// The base of stepped elements. A subclass declares its ports, has an Input or an Output for each, lists its state
/// with `keep`, and computes in `step`. The engine decides when: it waits for the inputs, and runs many steps in a row
/// where nothing could tell. So `step` may touch only the element's own ports and state, unless it calls `keep_pace`.
class Stepped : public Element {
public:
    static constexpr size_t longest_batch = 64;

    static ElementType declare();
    /// The keys of a connection that carries records.
    static const std::vector<PropertySpec>& connection_properties();
    /// While loading: all stepped elements advance to each due time together.
    static void synchronize(Run& run);

    Stepped();
    ~Stepped() override;

    /// While loading: the records of this output go to the Run's observer.
    void watch_output(size_t output);

    [[nodiscard]] std::span<const PortSpec> ports() const override;
    void configure(const Setup& setup) override;
    void connect(const Port& from, const Port& to, const Setup& setup) override;
    void check(const Setup& setup) override;
    [[nodiscard]] bool endless() const override;
    void reset() override;
    void on_stop() override;
    void on_resume() override;
    void figures(Figures& figures) override;
    void report(Results& results) final;
    void save(Archive& archive) override;

    [[nodiscard]] Runner& runner() const { return *runner_; }

protected:
    // Loading.

    /// Reads the length of a step from a property, or takes it as it is.
    void set_step(const Setup& step);
    void set_step(Tick step);
    /// In place of a fixed step: it steps at each stamp of this input, and reads all inputs over that record's
    /// interval.
    void step_with(Input& input);
    /// `send` stamps the end of the step, so the element may close a loop.
    void set_forecast();
    /// Its steps read or change other parts of the model, so each is made when the event clock reaches it.
    void keep_pace();
    /// It has a `step_batch`. Its ports must be scalars, its inputs all connected, and `ready` always true.
    void take_batches();
    /// Lists state that steps change, which is then saved, and left out of results while it belongs to the future.
    /// The subclass resets it. `name` must last, and a vector keeps the size that `reset` gives it.
    void keep(std::string_view name, double& value);
    void keep(std::string_view name, std::vector<double>& values);
    /// Ports that the model names, from `shape`. `name` must last.
    Input& add_input(std::string_view name);
    Output& add_output(std::string_view name);
    /// The input for a new link into port `index`. One that makes a new Input each time takes any number of links.
    virtual Input& input_for(uint32_t index);
    /// The providers' formats are final: the inputs' settings may follow them.
    virtual void adapt() {}
    /// The inputs' formats are final: the outputs' may follow them.
    virtual void settle() {}
    /// For a mistake found in `adapt` or `settle`.
    void refuse(std::string message, std::string hint);

    // Running.

    /// Asked once the inputs hold their values. Unless it keeps pace, an element that says no can never go on.
    virtual bool ready() { return true; }
    virtual void step() = 0;
    /// Makes `count` steps from `time()` on, to the last bit as `step` would. They are all in the warm-up, or all
    /// after.
    virtual void step_batch(size_t /*count*/) {}
    /// Reports from the kept state, as it was after the last step that the event clock has passed.
    virtual void report_steps(Results& /*results*/) {}

    /// Its own clock: the time of the step under way, or of the next.
    [[nodiscard]] Tick time() const;
    [[nodiscard]] Tick step_length() const;
    /// A duration in seconds.
    [[nodiscard]] double seconds(Tick ticks) const;

private:
    friend class Iteration;
    friend class Network;
    friend class Runner;

    void add_port(std::string_view name, Direction direction);

    std::unique_ptr<Runner> runner_;
    std::vector<PortSpec> ports_;  // Empty until one is added to those declared.
};

}  // namespace sluice
