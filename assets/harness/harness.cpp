// Runs a solution on each case of standard input, and marks its answers in the output.

#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#elif __has_include(<ranges>)
#include <ranges>
#endif
using namespace std;

// A leak is no fault here, and a failed assertion should show the line that it came from.
extern "C" const char* __asan_default_options() { return "detect_leaks=0:handle_abort=1"; }

// It defines DUNGEONLAB_CALL, which calls the solution with `dungeon`, `rows` and `columns`.
#include "harness.h"

#define main main_of_the_solution
#include "solution.cpp"
#undef main

int main() {
    cout << "\n@dungeonlab:ready" << endl;
    for (int rows, columns; cin >> rows >> columns;) {
        vector<vector<int>> dungeon(rows, vector<int>(columns));
        for (auto& row : dungeon)
            for (auto& cell : row) cin >> cell;
        const auto answer = DUNGEONLAB_CALL;
        fflush(stdout);
        const char* kind = is_arithmetic_v<decltype(answer)> ? "" : "the string ";
        cout << "\n@dungeonlab:" << kind << answer << endl;
    }
}
