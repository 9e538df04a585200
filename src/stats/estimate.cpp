#include <sluice/estimate.h>

#include <boost/math/distributions/students_t.hpp>

namespace sluice {

double student_quantile(double p, double degrees_of_freedom) {
    // Long double would take longer and differ between processors.
    using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    return quantile(boost::math::students_t_distribution<double, Policy>(degrees_of_freedom), p);
}

Estimate Moments::estimate() const {
    if (count_ < 2) return {mean(), NAN};
    // A model can have millions of results, nearly all with the same count.
    thread_local int64_t last_count = 0;
    thread_local double factor = 0;
    if (count_ != last_count) {
        last_count = count_;
        factor = student_quantile(0.975, static_cast<double>(count_ - 1));
    }
    return {mean_, factor * std::sqrt(variance() / static_cast<double>(count_))};
}

}  // namespace sluice
