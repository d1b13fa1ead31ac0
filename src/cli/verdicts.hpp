#pragma once

#include <tessera/golden/reports.hpp>

#include "cli/command.hpp"

namespace tessera::cli {

/// What `compare` and `test` share: how pictures are judged, and how the verdicts are told.
struct VerdictOptions {
    TestLimits limits;
    ReportFiles reports;
    bool no_flip = false;
    bool json = false;

    void declare_limits(Arguments& arguments);
    void declare_reports(Arguments& arguments);

    [[nodiscard]] JudgeOptions judge() const;

    /// Tells of one picture among several.
    void print(const Verdict& verdict) const;

    /// Tells of them all, and writes the reports.
    [[nodiscard]] Exit conclude(const Results& results) const;
};

}  // namespace tessera::cli
