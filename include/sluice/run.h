// One replication's state, and the loop that advances it.
#pragma once

#include <sluice/archive.h>
#include <sluice/arena.h>
#include <sluice/event_list.h>
#include <sluice/flow.h>
#include <sluice/item.h>
#include <sluice/results.h>
#include <sluice/value.h>
#include <sluice/watch.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <memory>
#include <optional>
#include <typeinfo>

namespace sluice {

class Element;
class LoopGuard;
class Mail;
class Node;
struct ElementType;

/// What an element is doing. `Run::state` adds further ones, such as the reasons for stops.
enum class State : uint16_t { idle, busy, blocked, off_shift, stopped, breakdown };

struct Variable {
    std::string name;
    double value = 0;
    double initial = 0;  ///< For a list variable, a constant list; `value` is then a mutable one.
    Topic changes;
};

/// A part of a Run that is not an element, such as the actions or a solver that several elements share.
class Service : public Actor {
public:
    /// Names it in snapshots and must not change. Unique within a Run.
    [[nodiscard]] virtual std::string_view name() const = 0;
    /// Every element is configured and connected.
    virtual void check(Diagnostics& /*diagnostics*/) {}
    /// Before the elements are reset, and after they have started.
    virtual void reset() {}
    virtual void start() {}
    virtual void clear_statistics() {}
    /// Throws if something waits for good. Called now and then between instants, and at the end.
    virtual void check_deadlock() {}
    /// The replication is over, and results are about to be read.
    virtual void finish() {}
    /// After the elements, variables and tallies.
    virtual void report(Results& /*results*/) {}
    virtual void save(Archive& /*archive*/) {}
    /// An item's life ends. Only after `Run::watch_item_ends`.
    virtual void on_item_end(Item& /*item*/) {}
};

struct RunSettings {
    Tick until = never;
    Tick warmup = 0;
    Tick dt = 0;  ///< 0 for a clock that jumps from event to event.
    double tolerance = 1e-8;
    int64_t seconds_per_unit = 1;
    std::optional<int64_t> start;  ///< The calendar time of time 0, in seconds since 1970, with no time zone.
    size_t max_items = 10'000'000;
    bool has_stop_when = false;
};

/// Owns everything that changes: elements, items, variables, streams and events. `Model::make_run` builds one; a thread
/// then uses it for one replication after another. Whatever runs the model throws RunError when it fails.
class Run {
public:
    explicit Run(const RunSettings& settings);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run();

    // Driving it.

    /// Starts replication `replication`, counted from 1, at time 0, with nothing handled yet.
    void reset(uint64_t seed, uint64_t replication);
    /// Handles all that is due up to `time`, included, and sets the clock to it; or as much of that as `instants`
    /// allow. Gives false once the replication is over, and the clock then stands at its end.
    bool advance(Tick time = never, uint64_t instants = UINT64_MAX);
    /// As `advance`, but reaching `until` does not end the replication, so that a snapshot can go on further.
    bool advance_open(Tick time, uint64_t instants = UINT64_MAX);
    /// Advances to the end. Gives false, leaving the replication unfinished, if `*cancel` is set meanwhile.
    bool complete(const std::atomic<bool>* cancel = nullptr);
    /// Ends the replication as soon as the script or event under way is done.
    void end() { interrupt(ending); }
    [[nodiscard]] bool over() const { return over_; }
    /// Results up to now. It may be called at any time between instants, and changes nothing.
    void report(Results& results);
    /// Sends observations, and with `trace` special moments too, to `observer`, which may be null. Between instants.
    void observe(Observer* observer, bool trace);
    /// Gives every stream the state that it has at the start of this replication.
    void reseed(uint64_t seed, uint64_t replication);
    /// Writes the state, between instants, or reads it into a Run of the same model.
    void save(Archive& archive);

    [[nodiscard]] const RunSettings& settings() const { return settings_; }
    [[nodiscard]] Tick now() const { return now_; }
    /// When statistics were last cleared, and for how long they have been collected.
    [[nodiscard]] Tick observed_since() const { return observed_since_; }
    [[nodiscard]] Tick observed() const { return now_ - observed_since_; }
    [[nodiscard]] uint64_t seed() const { return seed_; }
    [[nodiscard]] uint64_t replication() const { return replication_; }
    /// The time of the next event, or `never`.
    [[nodiscard]] Tick next_time();

    // Timers. Elements use `Element::start_timer`, which knows about stops.

    /// `timer` must be idle, and `time` not past. At `never` it stays idle.
    void schedule(Timer& timer, Tick time) { schedule(timer, time, ++sequence_); }
    void schedule(Timer& timer, Tick time, uint64_t order) {
        schedule_in(timer, time == never ? never : std::max<Tick>(time - now_, 0), order);
    }
    /// The same, `delay` from now.
    [[gnu::always_inline]] void schedule_in(Timer& timer, Tick delay) { schedule_in(timer, delay, ++sequence_); }
    [[gnu::always_inline]] void schedule_in(Timer& timer, Tick delay, uint64_t order) {
        if (delay <= longest_rare_delay_ || !schedule_if_quick(timer, now_, delay, order)) {
            schedule_further(timer, delay, order);
        }
    }
    /// For a `delay` above 0, on a clock that jumps. It does nothing, and gives false, where that would take a call.
    [[gnu::always_inline]] bool schedule_if_quick(Timer& timer, Tick now, Tick delay, uint64_t order) {
        const uint64_t time = static_cast<uint64_t>(now) + static_cast<uint64_t>(delay);
        if (!events_.push_if_quick(time, timer)) [[unlikely]] {
            return false;
        }
        timer.order = order;
        timer.time = static_cast<Tick>(time);
        timer.state = Timer::State::listed;
        return true;
    }
    /// Sets an item's timer from `duration`, on a clock that jumps.
    [[gnu::always_inline]] void schedule_item(Item& item, Tick now, Duration& duration) {
        if (const Tick delay = duration.peek(); delay > 0 && schedule_if_quick(item, now, delay, ++sequence_))
            [[likely]] {
            duration.pop();
        } else {
            schedule_item_slowly(item, duration);
        }
    }
    /// Does nothing to an idle timer.
    void cancel(Timer& timer) {
        const bool listed = timer.state == Timer::State::listed;
        timer.state = Timer::State::idle;
        if (listed) {
            events_.note_cancelled();
        }
    }
    /// A suspended timer keeps what remains of its wait, and its place among ties.
    void suspend(Timer& timer);
    void schedule_suspended(Timer& timer, Tick delay);
    void unsuspend(Timer& timer);
    /// What is left of a pending timer's wait.
    [[nodiscard]] Tick remaining(const Timer& timer) const {
        return timer.state == Timer::State::suspended ? timer.time : timer.time - now_;
    }

    // Its parts.

    struct Identity {
        Element* element;
        const ElementType* type;
        std::string_view name;
    };
    /// In the order of the file, which results follow and nothing else may depend on.
    [[nodiscard]] std::span<const Identity> elements() const { return identities_; }
    [[nodiscard]] const Identity& identity(uint32_t index) const { return identities_[index]; }
    /// In the order in which they are configured, reset and started: by first mention in `connect`, then by name.
    [[nodiscard]] std::span<Element* const> elements_in_order() const { return ordered_; }

    Arena& arena() { return arena_; }
    ItemPool& items() { return items_; }
    Values& values() { return values_; }
    [[nodiscard]] const Values& values() const { return values_; }
    Flow& flow() { return flow_; }
    std::deque<Variable>& variables() { return variables_; }
    std::deque<NamedTally>& tallies() { return tallies_; }

    /// The state of this name, added if it is new.
    State state(std::string_view name);
    [[nodiscard]] std::string_view state_name(State state) const { return values_.text_of(state_text(state)); }
    [[nodiscard]] double state_text(State state) const { return states_[static_cast<size_t>(state)]; }
    [[nodiscard]] size_t state_count() const { return states_.size(); }
    /// A value as users would write it, without quotes.
    [[nodiscard]] std::string describe(double value) const;

    /// The Run's one `T`, made from `(Run&)` when first asked for. Look it up while loading, and keep the pointer.
    template <class T>
    T& service() {
        Service* found = find_service(typeid(T));
        return found != nullptr ? static_cast<T&>(*found) : add_service<T>(*this);
    }
    template <class T, class... Arguments>
    T& add_service(Arguments&&... arguments) {
        T* service = arena_.make<T>(std::forward<Arguments>(arguments)...);
        services_.push_back(service);
        return *service;
    }

    void record(std::string_view name, Tick time, double value) {
        if (observer_ != nullptr) {
            observer_->on_record(time, name, value);
        }
    }
    [[nodiscard]] Observer* observer() const { return observer_; }
    [[nodiscard]] bool recording() const { return observer_ != nullptr; }
    [[nodiscard]] bool tracing() const { return tracing_; }
    void trace(const Element& element, Moment moment, const Item& item) {
        if (tracing_) [[unlikely]] {
            observer_->on_trace(now_, element, moment, item.id);
        }
    }

    /// Ends the life of an item that no element holds any more.
    void discard(Item& item) {
        if (ends_need_work_) {
            announce_end(item);
        } else {
            items_.release(item);
        }
    }
    /// Whether an item may move at once: nothing of an earlier phase waits, and the chain of such moves is short.
    bool may_hurry() { return --hurry_ > 0; }
    /// The same for a move that cannot lead to another of its kind.
    [[nodiscard]] bool in_hurry() const { return hurry_ > 0; }
    /// No item moves by itself until the script or event under way is done.
    void forbid_hurry() { hurry_ = 0; }

    // Building it, for the loader and for elements while they load.

    /// `name` must outlive the Run; see `keep`.
    Element& add_element(const ElementType& type, std::string_view name, const Node* written = nullptr);
    /// For `ElementType::create`. The Run destroys it.
    template <class T>
    T* make_element() {
        return new (element_arena_.allocate(sizeof(T), std::max<size_t>(alignof(T), 64))) T();
    }
    /// Memory beside the elements, for what they touch at each event.
    Arena& element_arena() { return element_arena_; }
    void set_element_order(std::vector<Element*> ordered) { ordered_ = std::move(ordered); }
    /// For a list, `initial` is a constant one.
    Variable& add_variable(std::string_view name, double initial);
    /// The tally of this name, added if it is new.
    NamedTally& tally(std::string_view name);
    /// The Run seeds and saves `stream`, which must stay where it is. `key` says which draw of the model it is.
    /// `ahead`, if given, draws from it in advance.
    void add_stream(Stream& stream, uint64_t key, Duration* ahead = nullptr) {
        streams_.push_back({&stream, key, ahead});
    }
    /// Whether anything in the model draws.
    [[nodiscard]] bool is_random() const { return !streams_.empty(); }
    /// A script stops elements that it picks during the run.
    void expect_any_stop() { any_may_stop_ = true; }
    [[nodiscard]] bool any_may_stop() const { return any_may_stop_; }
    /// Some actor's `prefetch` has this many stages.
    void expect_prefetch_stages(int16_t stages) { prefetch_stages_ = std::max(prefetch_stages_, stages); }
    void watch_item_ends(Service& service) { item_end_watchers_.push_back(&service); }
    void set_reset_hook(const Expr& hook) { on_reset_ = hook; }
    /// Before any element is added.
    void set_settings(const RunSettings& settings);
    void set_dt(Tick dt);
    /// Keeps alive what the Run points into, such as its Document.
    void keep(std::shared_ptr<const void> owner) { kept_.push_back(std::move(owner)); }
    /// After the last `Element::connect` and before the first `Element::check`.
    void plan(Diagnostics& diagnostics) { flow_.plan(diagnostics); }
    /// After the last `Element::check`, and when no script remains to be compiled.
    void seal(Diagnostics& diagnostics);

private:
    friend class Element;
    friend class Watch;
    enum Interrupt : uint8_t {
        urgent = 1,  // Something that comes before moves is due, or woken, or under way.
        ending = 2,
        counting = 4,  // So much has happened at this instant that it may be a loop.
    };
    struct Due {
        Phase phase;
        uint64_t order;
        Timer* timer;
    };
    struct KeyedStream {
        Stream* stream;
        uint64_t key;
        Duration* ahead;

        [[nodiscard]] Stream& get() const {
            if (ahead != nullptr) {
                ahead->rewind();
            }
            return *stream;
        }
    };

    void schedule_further(Timer& timer, Tick delay, uint64_t order);
    void schedule_item_slowly(Item& item, Duration& duration);
    void interrupt(Interrupt reason) {
        interrupts_ |= reason;
        crowded_ = true;
        hurry_ = 0;
    }
    void put_on_agenda(Timer& timer);
    void run_events(Tick limit, uint64_t& instants);
    bool move_directly();
    template <bool Large>
    uint64_t run_lone_events(Tick limit, uint64_t instants);
    bool reach(Tick time, uint64_t& instants);
    bool begin_crowded_instant(Tick time);
    bool background_is_needed();
    [[nodiscard]] bool only_background_is_left() const;
    void settle();
    bool settle_one(LoopGuard* guard);
    void fire_due();
    void refresh_watch(std::vector<Watch*>& woken);
    void wake(Watch& watch);
    void prefetch_upcoming() const;
    void clear();
    void start();
    void clear_tallies();
    void save_clock(Archive& archive);
    void save_streams(Archive& archive);
    void clear_statistics();
    void finish();
    void report_variable(Results& results, const Variable& variable) const;
    void annotate(RunError& error) const;
    void announce_end(Item& item);
    Service* find_service(const std::type_info& type) const;

    Tick now_ = 0;
    Tick longest_rare_delay_ = 0;  // `never` on a fixed clock, where every time is rounded.
    uint64_t sequence_ = 0;
    uint8_t interrupts_ = 0;
    bool crowded_ = false;  // The agenda or a list of woken watches may hold something.
    bool tracing_ = false;
    bool ends_need_work_ = false;   // Items have attributes, or someone watches them end.
    int16_t prefetch_spacing_ = 0;  // In events, between stages; 0 for a model that fits in the cache.
    int16_t prefetch_stages_ = 2;
    int64_t hurry_ = 0;
    const Actor* acting_ = nullptr;
    EventList events_;
    Flow flow_{*this};
    ItemPool items_;
    std::vector<Service*> item_end_watchers_;
    Observer* observer_ = nullptr;

    std::vector<Due> agenda_;  // A heap, as are the next two.
    std::vector<Watch*> woken_;
    std::vector<Watch*> woken_observers_;

    RunSettings settings_;
    uint64_t seed_ = 0;
    uint64_t replication_ = 0;
    Tick observed_since_ = 0;
    uint64_t idle_instants_ = 0;  // In a row, with only background events pending.
    uint64_t last_progress_ = 0;
    uint64_t pauses_ = 0;
    int32_t message_depth_ = 0;
    bool warm_ = false;
    bool over_ = false;
    bool any_may_stop_ = false;

    std::vector<std::shared_ptr<const void>> kept_;
    Values values_;
    std::vector<Identity> identities_;
    std::vector<Element*> ordered_;
    std::vector<Service*> services_;
    std::vector<Watch*> watches_;
    std::vector<KeyedStream> streams_;
    std::deque<Variable> variables_;
    std::deque<NamedTally> tallies_;
    std::unordered_map<std::string_view, NamedTally*> tally_index_;
    std::vector<double> states_;  // Their names, as text values.
    Expr on_reset_;
    Arena arena_;
    Arena element_arena_;
    Mail* mail_;
};

}  // namespace sluice
