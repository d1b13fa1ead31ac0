# Writes the compile commands that clang-tidy follows, and the list of their sources, into BUILD/lint.
# Wide sources are compiled once for each instruction set, and only the commands of the first are kept.
cmake_minimum_required(VERSION 3.25)

file(READ ${BUILD}/compile_commands.json commands)
string(JSON count LENGTH "${commands}")
math(EXPR last "${count} - 1")

set(kept "")
set(sources "")
set(contents "")
foreach(index RANGE ${last})
    string(JSON command GET "${commands}" ${index})
    string(JSON source GET "${command}" file)
    file(SHA1 ${source} content)
    if(NOT content IN_LIST contents)
        if(sources)
            string(APPEND kept ",")
        endif()
        string(APPEND kept "${command}")
        list(APPEND sources "${source}")
        list(APPEND contents ${content})
    endif()
endforeach()

file(WRITE ${BUILD}/lint/compile_commands.json "[${kept}]\n")
list(JOIN sources "\n" lines)
file(WRITE ${BUILD}/lint/sources.txt "${lines}\n")
