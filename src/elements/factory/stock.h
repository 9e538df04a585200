// A queue that starts with items in it.
#pragma once

#include "elements/factory/count.h"
#include "elements/flow/queue.h"

namespace sluice {

/// `type: queue` makes one of these only if it has `initial` or `on_create`.
class Stock : public Queue {
public:
    static ElementType declare();
    static ElementType queue_type();

    void configure(const Setup& setup) override;
    void start() override;
    [[nodiscard]] bool starts_with_items() const override { return initial_.fixed() > 0; }

private:
    Count initial_;
    Expr on_create_;
};

}  // namespace sluice
