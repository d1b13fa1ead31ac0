#include <algorithm>

#include <tessera/golden/verdict.hpp>

namespace tessera {

std::size_t Results::count(Outcome outcome) const { return std::ranges::count(verdicts, outcome, &Verdict::outcome); }

int Results::exit_status() const {
    if (count(Outcome::Error) > 0) return 2;
    return selected > 0 && std::ranges::all_of(verdicts, &Verdict::ok) ? 0 : 1;
}

}  // namespace tessera
