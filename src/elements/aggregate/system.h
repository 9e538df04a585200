// Aggregates that read one another's moving state, and so move together. Most systems have one member.
#pragma once

#include "elements/aggregate/locator.h"
#include "elements/aggregate/solver.h"

namespace sluice {

/// It plans one piece at a time, and sets a timer for its end. Reading the state only evaluates the piece, so it
/// changes nothing. A jump ends the piece early; the rules then fire, and a new piece is planned.
class System final : public Actor {
public:
    /// `members` are in the order of the elements.
    System(Run& run, Steppers& steppers, std::vector<AggregateBody*> members);

    [[nodiscard]] const Piece& piece() const { return piece_; }
    [[nodiscard]] const AggregateBody& first_member() const { return *members_.front(); }

    /// Comes before any change to the state, or to what the laws and rules read.
    void interrupt() {
        if (!busy_) {
            interrupt_from_outside();
        }
    }
    /// Runs `action`, which handles a signal. See `SignalReceiver::on_signal` for `alone`.
    template <class Action>
    void jump(Action action, bool alone) {
        stop_here();
        unattended_ = 0;
        busy_ = true;
        action();
        busy_ = false;
        if (alone && run_.may_hurry()) {
            settle();
        } else {
            wake();
        }
    }

    // Statistics and state (system_state.cpp).

    struct Summary {
        double mean;
        Range range;
        double last;
    };
    Summary summary(const Coordinate& coordinate);
    void reset();
    void clear_statistics();
    /// On a fixed clock: follows the paths up to the present, whose rules wait for it.
    [[gnu::noinline]] void catch_up();
    void save(Archive& archive);

    // Running ahead (system_ahead.cpp).

    /// Something reads the state between firings, so it stays with the clock from now on.
    void note_reader();
    void prefetch(const Timer& timer, int stage) const override;

    // Runs with no set end (system_outlook.cpp).

    /// Whether a rule may yet fire, if nothing else happens.
    bool expects_more();
    /// While loading: whether its rules surely go round in a circle.
    bool is_endless();
    [[nodiscard]] bool rehearsing() const { return rehearsing_; }

private:
    class Outside;
    enum class Outlook : uint8_t { unknown, quiet, fires };

    /// All that following the paths changes.
    struct Checkpoint {
        std::tuple<Piece, Ending, int32_t, double> system;
        std::optional<Solver> solver;
        std::vector<Coordinate> coordinates;
        std::vector<Rule::Memory> memories;
        std::vector<double> ages;
    };

    void keep_checkpoint();
    void restore_checkpoint();
    [[nodiscard]] bool may_run_ahead() const;
    [[gnu::noinline]] void run_ahead();
    [[gnu::noinline]] void come_back();
    void follow_outside();
    void on_timer(Timer& timer) override;
    void interrupt_from_outside();
    void on_outside_change();
    void wake();
    void settle();
    [[gnu::noinline]] void stop_here();
    void arrive();
    void close_piece(double length, Tick time);
    bool fire_rules(bool at_crossing);
    void note_jump();
    Rule* first_ready();
    void plan();
    [[gnu::noinline]] void plan_in_general();
    void set_timer();
    void check_progress();
    [[nodiscard]] double fingerprint() const;
    Outlook look_ahead();
    bool comes_round();

    Run& run_;
    Piece piece_;
    Timer timer_;
    Ending ending_ = Ending::step;
    bool busy_ = false;  // It is running one of its own scripts, and will plan afterwards.
    bool open_ended_;    // The run ends when nothing is left to happen.
    bool only_lines_ = false;
    bool runs_ahead_ = false;
    bool rehearsing_ = false;
    bool just_loaded_ = false;
    bool follows_outside_ = false;
    bool reads_repeating_ = false;
    Outlook outlook_ = Outlook::unknown;
    int32_t stalls_ = 0;      // Pieces in a row that ended almost at once.
    int32_t unattended_ = 0;  // Crossings since anything else changed the state.
    double observed_from_ = 0;
    std::vector<AggregateBody*> members_;
    std::vector<Coordinate*> coordinates_;
    std::vector<Coordinate*> moving_;
    std::vector<Rule*> rules_;
    Equations equations_;
    Solver solver_;
    std::vector<const Motion*> others_;  // What it reads that moves by other means.
    Checkpoint checkpoint_;
    double saved_fingerprint_ = 0;
    Timer early_timer_;  // On a fixed clock, catches up before anything reads the state.
};

}  // namespace sluice
