#pragma once

#include "elements/factory/pool.h"

namespace sluice {

class Downtime;

class Resource : public Element, public Provider {
public:
    static ElementType declare();

    Pool& pool() override { return pool_; }
    void configure(const Setup& setup) override;
    void reset() override { on_use(); }
    void on_stop() override;
    void on_resume() override;
    void figures(Figures& figures) override;
    void report(Results& results) override;

private:
    void on_use() override;

    Pool pool_{*this};
    Downtime* downtime_ = nullptr;
};

}  // namespace sluice
