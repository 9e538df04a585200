#pragma once

#include <sluice/holder.h>

namespace sluice {

class Delay : public Holder {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    [[nodiscard]] bool endless() const override;
    void on_timer(Timer& timer) override;

protected:
    void on_enter(Item& item) override;
    [[nodiscard]] Entrance quiet_entrance() const override;

private:
    Duration time_;
};

}  // namespace sluice
