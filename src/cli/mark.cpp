#include <algorithm>

#include <fmt/core.h>
#include <fnmatch.h>

#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>

#include "base/os/this_process.hpp"
#include "cli/messages.hpp"
#include "cli/verdicts.hpp"
#include "course/marking.hpp"
#include "formats/scene/test_table.hpp"
#include "golden/in_order.hpp"

namespace tessera::cli {
namespace {

/// A spreadsheet would take a cell that begins with one of `=+-@` for a formula.
std::string csv_cell(std::string_view text) {
    std::string cell = text.find_first_of("=+-@") == 0 ? "\"'" : "\"";
    for (const char letter : printable(text)) cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

class Mark : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("DIR", Arguments::Count::One,
                             "A copy of the course, or a folder with one for each student", store(folder_));
        arguments.option("--course", "DIR",
                         "The teacher's copy, with the goldens and limits (default: the program's own)",
                         store(course_));
        arguments.option("--filter", "GLOB", "Only exercises whose name matches, as 06*. Repeatable", append(filters_));
        arguments.flag("--run-cpp", "Compile and run answers in C++, with all of your rights", run_cpp_);
        verdicts_.declare_reports(arguments);
        arguments.option("--csv", "FILE", "Write a table with a row for each student", store(table_));
        arguments.examples(
            "  tessera mark my-course --filter '06*'\n"
            "  tessera mark handed-in --csv marks.csv --report report");
    }

    void abandon() override { verdicts_.reports.clear(); }

    Exit run() override {
        verdicts_.reports.clear();
        if (is_regular_file(table_) && !is_empty(table_) && !read_file(table_).starts_with(table_start)) {
            throw Error(
                fmt::format("{}: --csv would replace this file, which is not a table of marks", table_.string()));
        }
        const std::vector<course::Lesson> lessons = course::find_lessons(course_);
        choose_exercises(lessons);
        students_ = course::find_students(folder_, lessons);

        const Results results = mark_all();
        const std::string table = tell_totals(results);
        if (verdicts_.json) fmt::print("{}\n", json_report(results));
        verdicts_.reports.write(results);
        if (!table_.empty()) write_file(table_, table);
        return results.exit_status() == 0 ? Exit::Success : Exit::Different;
    }

private:
    static constexpr std::string_view table_start = "student,solved";

    void choose_exercises(std::span<const course::Lesson> lessons) {
        for (const course::Lesson& lesson : lessons) {
            for (const course::Exercise& exercise : lesson.exercises) {
                const auto matches = [&](const std::string& glob) {
                    return fnmatch(glob.c_str(), exercise.name.c_str(), FNM_LEADING_DIR) == 0;
                };
                if (filters_.empty() || std::ranges::any_of(filters_, matches)) exercises_.push_back(exercise);
            }
        }
        if (!exercises_.empty()) return;
        throw Error(fmt::format("{}: found no exercise{}", course_.string(),
                                filters_.empty() || lessons.empty() ? "" : " that matches --filter"));
    }

    [[nodiscard]] Results mark_all() const {
        Results results{.selected = students_.size() * exercises_.size()};
        for (const course::Student& student : students_) {
            for (const course::Exercise& exercise : exercises_)
                results.verdicts.push_back({.name = student.name + "/" + exercise.name});
        }
        const Engine engine;
        const course::MarkOptions options{run_cpp_ ? os::own_program : "", verdicts_.judge().report_pictures};
        Progress progress(results.selected);
        const auto judge = [&](std::size_t index, Verdict& verdict) {
            const course::Exercise& exercise = exercises_[index % exercises_.size()];
            course::mark_student(engine, exercise, students_[index / exercises_.size()], options, verdict);
            if (verdict.outcome != Outcome::Differs) return;
            const std::vector<std::string> hints = read_test_table(exercise.scene).hints;
            if (!hints.empty()) verdict.notes.push_back("hint: " + hints.front());
        };
        judge_in_order(results.verdicts, judge, [&](const Verdict& verdict) {
            verdicts_.print(verdict);
            progress.advance();
        });
        return results;
    }

    /// Returns the same as a table.
    [[nodiscard]] std::string tell_totals(const Results& results) const {
        std::string table(table_start);
        for (const course::Exercise& exercise : exercises_) table += "," + csv_cell(exercise.name);
        for (std::size_t index = 0; index < students_.size(); ++index) {
            const auto own = std::span(results.verdicts).subspan(index * exercises_.size(), exercises_.size());
            const std::ptrdiff_t solved = std::ranges::count_if(own, &Verdict::ok);
            if (!verdicts_.json) print_result(fmt::format("{}: {} of {}", students_[index].name, solved, own.size()));
            table += fmt::format("\r\n{},{}", csv_cell(students_[index].name), solved);
            for (const Verdict& verdict : own) table += verdict.ok() ? ",1" : ",0";
        }
        return table + "\r\n";
    }

    std::filesystem::path folder_;
    std::filesystem::path course_ = course::installed_course();
    std::filesystem::path table_;
    std::vector<std::string> filters_;
    bool run_cpp_ = false;
    VerdictOptions verdicts_;
    std::vector<course::Exercise> exercises_;
    std::vector<course::Student> students_;
};

}  // namespace

std::unique_ptr<Command> mark_command() { return std::make_unique<Mark>(); }

}  // namespace tessera::cli
