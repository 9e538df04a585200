// Builds a model with no file and with a type of its own, runs it, and then steps and rewinds one replication.
#include <sluice/holder.h>
#include <sluice/snapshot.h>

#include <cstdio>

using namespace sluice;

/// Lets every item straight through, and adds up what they pay.
class Toll : public Holder {
public:
    static ElementType declare() {
        ElementType type = Holder::declare();
        type.name = "toll";
        type.add_properties({{.name = "fee", .kind = PropertySpec::Kind::number, .help = "For each item.", .min = 0}});
        type.add_results({{"takings", "The sum of the fees."}});
        return type;
    }
    void configure(const Setup& setup) override {
        Holder::configure(setup);
        fee_ = setup["fee"].number();
    }
    void on_enter(Item& item) override { pass(item); }
    void report(Results& results) override {
        Holder::report(results);
        results.add("takings", fee_ * static_cast<double>(entered()));
    }

private:
    double fee_ = 0;
};

constexpr const char* text = R"(
sluice: 1
parameters: {price: 2}
variables: {cars: 0}
run: {until: 100}
elements:
  road: {type: source, interarrival: 4, on_create: cars += 1}
  gate: {type: toll, fee: price}
  town: {type: sink}
connect: [road -> gate -> town]
)";

int main() try {
    static const ElementType toll = type_of<Toll>();
    const auto model = Model::load(Document::parse(text), {.types = {&toll}});
    const Outcome outcome = replicate(*model->with({.parameters = {{"price", "3"}}}));
    std::printf("takings %g\n", outcome.find("gate.takings")->mean);

    const std::unique_ptr<Run> run = model->make_run();
    run->reset(model->seed(), 1);
    run->advance(to_ticks(40));
    const Snapshot at_40 = Snapshot::take(*run);
    run->complete();
    at_40.restore(*run);
    std::printf("cars at %g: %g\n", to_units(run->now()), run->variables().front().value);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
