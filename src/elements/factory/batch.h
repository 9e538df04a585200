#pragma once

#include "elements/factory/count.h"
#include "elements/factory/gatherer.h"

namespace sluice {

class Batcher : public Gatherer {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void on_timer(Timer& timer) override;
    [[nodiscard]] bool may_free_place() override;

protected:
    void on_enter(Item& item) override;

private:
    void close(Group& group);

    Count size_;
    Duration timeout_;
    uint32_t size_slot_ = 0;
};

}  // namespace sluice
