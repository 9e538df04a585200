#pragma once

#include <sluice/holder.h>
#include <sluice/occupancy.h>

namespace sluice {

class Server : public Holder {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;
    [[nodiscard]] bool endless() const override;
    void on_timer(Timer& timer) override;
    void on_stop() override;
    void on_resume() override;
    void figures(Figures& figures) override;
    void clear_statistics() override;
    void report(Results& results) override;
    void save(Archive& archive) override;

protected:
    void on_enter(Item& item) override;
    void on_exit(Item& item) override;
    void on_capacity() override { account(); }
    [[nodiscard]] State activity() const override;
    [[nodiscard]] Entrance quiet_entrance() const override;

    // For a subclass that times the work itself.
    Tick draw_work(Item& item) { return time_(now(), &item); }
    [[nodiscard]] int32_t working() const { return working_; }
    void set_load(int32_t working, double on_duty) {
        working_ = working;
        occupancy_.set(now(), stopped() ? 0 : working, on_duty);
    }
    /// Sets the state from `working` and the content.
    void show_plain_state();

private:
    [[nodiscard]] State plain_state() const;
    void account();
    void count_load(Tick now);
    void start_quietly(Item& item, Run& run, Tick now);
    [[gnu::noinline]] void finish(Item& item);

    [[no_unique_address]] Occupancy occupancy_;
    int32_t working_ = 0;
    Duration time_;
};

}  // namespace sluice
