#pragma once

#include <functional>

#include <tessera/golden/verdict.hpp>

namespace tessera {

struct CheckOptions {
    JudgeOptions judge;

    /// Writes the golden if it is missing, damaged or beyond the limits.
    bool update = false;

    /// A failure leaves NAME.actual.png and NAME.diff.png here, and a later pass takes them away. They carry a mark,
    /// and a file without it is never replaced or removed.
    std::filesystem::path results = "tessera-results";
};

/// Holds a picture against the PNG `golden`. Bad files give `Outcome::Error`. `name` is a relative path.
/// `surfaces`, if given, is called when there is a difference to blame.
[[nodiscard]] Verdict check_golden(const Image& actual, const std::filesystem::path& golden, const std::string& name,
                                   const CheckOptions& options,
                                   const std::function<std::vector<VisibleSurface>()>& surfaces = {});

/// The same for a test program, which takes its options from the environment: `TESSERA_UPDATE=1` for `update`, and
/// `TESSERA_RESULTS` for `results`.
[[nodiscard]] Verdict check_golden(const Image& actual, const std::filesystem::path& golden,
                                   const TestLimits& limits = {});

}  // namespace tessera
