// The two factory examples, against laws that hold whatever the draws.
#include <gtest/gtest.h>

#include "support/files.h"
#include "support/models.h"

namespace sluice::test {
namespace {

Ran run_example(const std::string& name, const std::string& until, const std::string& from = "",
                const std::string& to = "") {
    std::string text = read_text(SLUICE_SOURCE_DIR "/examples/" + name + ".yaml");
    const size_t run = text.find("\nrun:\n");
    text.replace(run, text.find("\n\n", run) - run, "\nrun: {replications: 2, until: " + until + "}");
    text.replace(text.find(from), from.size(), to);
    return run_text(text);
}

TEST(EmergencyDepartment, AccountsForEveryPatientAndBed) {
    const Ran ran = run_example("emergency_department", "14 d");
    double in_beds = 0;
    double inside = ran["lobby.content.final"] + ran["triage.content.final"] + ran["waiting_room.content.final"];
    for (const std::string stage : {"bed", "for_doctor", "examine", "lab", "for_review", "review", "boarding"}) {
        in_beds += ran[stage + ".content.mean"];
        inside += ran[stage + ".content.final"];
    }
    EXPECT_NEAR(ran["cubicles.utilization"] * 20, in_beds, 1e-9);
    EXPECT_EQ(ran["door.created"], inside + ran["discharged.entered"] + ran["left_unseen.entered"]);
    EXPECT_GT(ran["stay_p90_acuity_1"], ran["discharged.flow_time[1].p50"]);
}

TEST(EmergencyDepartment, LosesMorePatientsWithFewerBeds) {
    const Ran few = run_example("emergency_department", "14 d", "beds: 20", "beds: 6");
    EXPECT_GT(few["share_unseen"], 2 * run_example("emergency_department", "14 d")["share_unseen"]);
    EXPECT_GT(few["share_unseen"], 0.05);
}

TEST(AssemblyPlant, KeepsToItsCardsAndItsBottleneck) {
    const Ran ran = run_example("assembly_plant", "3 d");
    for (int index = 0; index < 12; ++index) {
        const std::string cell = "cell[" + std::to_string(index) + "].";
        const double inside = ran[cell + "machine.content.mean"] + ran[cell + "finished.content.mean"];
        EXPECT_NEAR(ran[cell + "kanban.utilization"] * 4, inside, 1e-9);
        EXPECT_NEAR(ran[cell + "machine.setups"], ran[cell + "machine.entered"] / 20, 1);
    }
    EXPECT_LT(ran["shipped_per_day"], 24 * 60 / 4.4);
    EXPECT_GT(ran["shipped_per_day"], run_example("assembly_plant", "3 d", "cards: 4", "cards: 1")["shipped_per_day"]);
}

}  // namespace
}  // namespace sluice::test
