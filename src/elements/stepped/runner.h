// The engine's side of a stepped element: its clock, its links and the making of its steps.
#pragma once

#include <deque>

#include "elements/stepped/kept_state.h"
#include "elements/stepped/record_link.h"

namespace sluice {

class Iteration;
class Network;

class Runner {
public:
    explicit Runner(Stepped& its_element) : element(its_element) {}

    Stepped& element;
    Network* network = nullptr;
    Tick clock = 0;  ///< Of the next step; `never` if it makes none.
    Tick step = 0;
    Tick lead = 0;                   ///< How much later than its step a `send` is stamped.
    Tick reach = 0;                  ///< With a total or a mean port, a step is only over after this long.
    Tick last_step = 0;              ///< Steps later than this are made only if a reader lacks their records.
    std::vector<RecordLink*> links;  ///< Into it.
    RecordLink* leader = nullptr;    ///< It steps at this link's stamps.
    Iteration* iteration = nullptr;
    bool paced = false;
    bool forecasts = false;
    bool takes_batches = false;
    bool holds_values = false;   ///< Its instants hold until the next, unless a connection says otherwise.
    bool keeps_records = false;  ///< Its steps call record().
    bool stepping = false;
    bool beyond_the_end = false;  ///< Of the step under way.
    bool halted = false;
    bool dead = false;  ///< It can never step again.

    // For the network's search.
    Wait wait;
    uint64_t stuck_in = 0;  ///< The epoch in which it was last found to wait for something outside the network.
    uint32_t search_depth = 0;

    KeptState kept;
    std::vector<Input*> inputs;
    std::vector<std::unique_ptr<Track>> tracks;
    Input* leading_input = nullptr;
    Place place;

    // Loading.

    void add(Input& input) { inputs.push_back(&input); }
    void add(Output& output);
    [[nodiscard]] std::string_view port_name(const Input& input) const;
    [[nodiscard]] std::string_view port_name(const Track& track) const;
    /// Binds its links and fixes its outputs' formats. False after a mistake.
    bool settle(Diagnostics& diagnostics);
    [[nodiscard]] bool covers_intervals() const;

    // Running.

    void reset();
    void save(Archive& archive);
    void halt();
    void go_on();

    [[nodiscard]] Tick stamp() const { return clock + lead; }
    [[nodiscard]] double seconds(Tick ticks) const;
    /// The last step whose effects show at the event clock's time.
    [[nodiscard]] Tick settled_through() const;
    [[nodiscard]] Tick earliest_script_read() const;
    [[nodiscard]] bool can_ever_step() const { return !dead && clock != never; }
    /// If not, its readers make do with what it has sent, where that is enough.
    [[nodiscard]] bool worth_waiting_for() const;

    /// Makes its steps up to `through`, or says what the next one waits for.
    Wait run_through(Tick through);
    /// Calls `compute`, blaming any failure on this step.
    template <class Compute>
    auto blaming(Compute compute) {
        try {
            return compute();
        } catch (RunError& error) {
            blame(error);
            throw;
        }
    }
    /// Notes that the step about to be made is ahead of the event clock.
    void mark_ahead();

    struct HeldRecord {
        Tick time;
        NamedTally* tally;
        double value;
        double key;
    };
    std::deque<HeldRecord>& held_records();

    /// Whether the event clock must stop at each of its steps.
    [[nodiscard]] bool punctual() const;
    /// Lets the rest of the model see what the event clock has passed, and gives the time at which to do so again.
    Tick publish();

private:
    Wait make_steps(Tick through);
    bool make_batch(Tick through);
    Wait follow_leader(Tick through, bool& found);
    void make_paced_step();
    void release_records();
    void tell_watchers(Tick next_step);
    void blame(RunError& error);

    std::unique_ptr<std::deque<HeldRecord>> held_;
    Tick halted_at_ = 0;
    Tick next_news_ = 0;      // When a figure may next change.
    Tick behind_at_ = never;  // Its clock, if that was behind when it last published.
};

/// A time in time units, for messages.
std::string time_text(Tick time);
/// `file:line: message`.
std::string with_place(const Diagnostic& diagnostic);

}  // namespace sluice
