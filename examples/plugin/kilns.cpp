// A kiln waits for a full load, fires it, and lets it go.
#include <sluice/plugin.h>

using namespace sluice;

class Kiln : public Holder {
public:
    static ElementType declare() {
        ElementType type = Holder::declare();
        type.name = "kiln";
        type.help = "Fires a full load at a time.";
        type.add_properties({{"load", PropertySpec::Kind::expression, "Items in one firing.", "4"},
                             {"time", PropertySpec::Kind::duration, "The length of a firing.", "1 h"}});
        type.add_results({{"firings", "Loads fired."}});
        return type;
    }
    void configure(const Setup& setup) override {
        Holder::configure(setup);
        follow_capacity(setup["load"]);
        setup["time"].duration(time_);
        be_choosy();
        want_exits();
    }
    // The last load must be out before the next goes in.
    bool admits(const Item& /*item*/, const Link& /*link*/) override { return outlet().ready.empty(); }
    void on_exit(Item& /*item*/) override { reopen(); }
    void on_enter(Item& item) override {
        hold(item);
        if (!has_room() && !fired_.pending()) start_timer(fired_, time_(now(), nullptr));
    }
    void on_timer(Timer& /*timer*/) override {
        ++firings_;
        while (Item* item = held().first()) {
            withdraw(*item);
            offer(*item, outlet());
        }
    }
    void reset() override {
        Holder::reset();
        firings_ = 0;
    }
    void clear_statistics() override {
        Holder::clear_statistics();
        firings_ = 0;
    }
    void report(Results& results) override {
        Holder::report(results);
        results.add("firings", firings_);
    }
    void save(Archive& archive) override {
        Holder::save(archive);
        archive("firings", firings_);
    }

private:
    Duration time_;
    Alarm fired_{*this, "fired"};
    double firings_ = 0;
};

SLUICE_PLUGIN(Kiln);
