#pragma once

#include <sluice/holder.h>

namespace sluice {

class Sink : public Holder {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;
    void clear_statistics() override;
    void report(Results& results) override;
    void save(Archive& archive) override;

protected:
    void on_enter(Item& item) override;
    [[nodiscard]] Entrance quiet_entrance() const override;

private:
    bool splits_ = false;
    Tally flow_time_;
    SplitTally parts_;
};

}  // namespace sluice
