#include "shading/run/executable.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/core.h>

#include <tessera/shading/limits.hpp>

namespace tessera::shading {

void Workspace::make_room(const Kernel& kernel) {
    inputs_.make_room((kernel.inputs.size() + 1) * row_stride);
    outputs_.make_room((kernel.outputs.size() + 1) * row_stride);
    scratch_.make_room(scratch_groups(kernel) * group_capacity);
}

Executable::Executable(std::shared_ptr<const Code> code, Kernel kernel, const Target& target)
    : code_(std::move(code)), kernel_(std::move(kernel)), target_(target) {
    if (target.generate != nullptr) machine_code_.reset(target.generate(kernel_, target.avx512));

    constexpr std::size_t overread = 32;
    constant_words_.resize(kernel_.word_count + overread);
    const MaskedCode& masked = kernel_.code;
    const auto is_constant = [&](Id id) { return masked[id].opcode <= Opcode::MaskConstant; };
    for (Id id = 0; id < kernel_.first_input; ++id) {
        const auto word = constant_words_.begin() + kernel_.places[id];
        if (is_constant(id)) {
            *word = masked[id].immediate;
        } else if (masked[id].opcode == Opcode::Table && std::ranges::all_of(masked.operands(id), is_constant)) {
            std::ranges::transform(masked.operands(id), word, [&](Id entry) { return masked[entry].immediate; });
        } else if (masked[id].opcode != Opcode::Result) {
            prologue_.push_back(id);
        }
    }
}

void Executable::prepare(UniformSource& source, const Resources* resources, Prepared& prepared) const {
    prepared.words = constant_words_;
    prepared.resources = resources;
    std::uint32_t* words = prepared.words.data();
    const std::uint32_t* places = kernel_.places.data();
    for (const Id id : prologue_) {
        const Instruction& instruction = kernel_.code[id];
        const Id* operands = kernel_.code.operand_pool.data() + instruction.first_operand;
        const auto operand = [&](std::uint32_t i) {
            return i < instruction.operand_count ? words[places[operands[i]]] : 0;
        };
        std::uint32_t* result = words + places[id];
        if (is_arithmetic(instruction.opcode)) {
            *result = evaluate(instruction.opcode, operand(0), operand(1), operand(2));
        } else if (is_leaf(instruction.opcode)) {
            *result = source.read(instruction.opcode, instruction.immediate);
        } else if (instruction.opcode == Opcode::Table) {
            for (std::uint32_t i = 0; i < instruction.operand_count; ++i) result[i] = operand(i);
        } else if (instruction.opcode == Opcode::Index) {
            *result = words[places[operands[0]] + operand(1)];
        } else {
            prepare_call(id, prepared);
        }
    }
    prepared.spread.make_room((kernel_.operand_word_count + 1) * std::size_t{spread_width});
    for (std::size_t i = 0; i < kernel_.operand_word_count; ++i)
        std::fill_n(prepared.spread.data() + i * spread_width, spread_width, words[i]);
}

void Executable::prepare_call(Id call, Prepared& prepared) const {
    const MaskedCode& masked = kernel_.code;
    const std::size_t lanes = target_.wide.lane_count;
    alignas(64) std::uint32_t rows[Service::max_operands * group_capacity];
    std::uint32_t* row = rows;
    for (const Id operand : masked.operands(call))
        row = std::fill_n(row, lanes, prepared.words[kernel_.places[operand]]);
    target_.wide.serve(prepared.resources, masked[call].immediate, rows);
    for (Id id = call + 1; id < kernel_.first_input && masked[id].opcode == Opcode::Result; ++id)
        prepared.words[kernel_.places[id]] = rows[masked[id].immediate * lanes];
}

void Executable::run_into(std::uint32_t* outputs, const Prepared& prepared, Workspace& workspace, int count,
                          Observer* observer) const {
    // The lanes that fill up the last group repeat real ones, so that they take no other branch and no more turns.
    const int group = std::max(target_.wide.lane_count, spread_width);
    const int lanes = (count + group - 1) & -group;
    for (std::size_t i = 0; lanes > count && i < kernel_.inputs.size(); ++i) {
        std::uint32_t* row = workspace.input(i);
        if (!kernel_.needs_quads) {
            std::fill(row + count, row + lanes, row[count - 1]);
            continue;
        }
        std::uint32_t quad[4];
        std::memcpy(quad, row + count - 4, sizeof quad);
        for (int lane = count; lane < lanes; lane += 4) std::memcpy(row + lane, quad, sizeof quad);
    }

    const Invocation invocation{.words = prepared.words.data(),
                                .spread = prepared.spread.data(),
                                .inputs = workspace.input(0),
                                .outputs = outputs,
                                .scratch = workspace.scratch(),
                                .resources = prepared.resources,
                                .serve = target_.wide.serve,
                                .lanes = lanes};
    if (machine_code_ != nullptr && machine_code_->run(&invocation)) return;
    if (const Id loop = target_.wide.interpret(kernel_, invocation, observer)) refuse_loop(loop);
}

void Executable::refuse_loop(Id loop) const {
    const std::uint32_t weight = kernel_.code[kernel_.partners[loop]].immediate;
    code_->fail(
        kernel_.code[loop].statement,
        fmt::format("this loop does not end within the limit of {} turns for one {}{}", limits::shader_loop_turns,
                    code_->stage == Stage::Vertex ? "vertex" : "pixel",
                    weight > 1 ? fmt::format(" (it is so long that each of its turns counts as {})", weight) : ""));
}

}  // namespace tessera::shading
