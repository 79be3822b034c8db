### Why a case failed.

## Answers

verdict-moves = { $count } 步
verdict-claimed-unsolvable-within = 程序说无解，但这个棋盘 { $moves }就能还原
verdict-claimed-unsolvable = 程序说无解，但这个棋盘有解
verdict-missed-unsolvable = 这个棋盘无解，程序却给出了 { $moves }
verdict-no-moves = 没有给出答案，但这个棋盘还不是目标状态
verdict-no-moves-unsolvable = 没有给出答案；这个棋盘无解
verdict-illegal-move = 第 { $number } 步（{ $word }）把空格移出了棋盘
verdict-wrong-tile = 第 { $number } 步写的是方块 { $tile }，但这一步不能移动该方块
verdict-wrong-echo = 回显的棋盘不是 { $board }
verdict-not-cheapest = 路径的代价是 { $cost }，但最小代价是 { $optimal }
verdict-wrong-cost = 输出的代价是 { $stated }，但路径的代价是 { $expected }
verdict-wrong-least-cost = 输出的代价是 { $stated }，但最小代价是 { $expected }
verdict-cost-for-unsolvable = 这个棋盘无解，程序却给出了代价
verdict-wrong-step-value = 路径上第 { $number } 个棋盘的{ $quantity }应为 { $expected }，输出的却是 { $stated }
verdict-quantity-count = 步数
verdict-quantity-cost = 代价
verdict-quantity-heuristic = 曼哈顿距离
verdict-quantity-f-value = 估价（代价加曼哈顿距离）
verdict-wrong-f-value-count = 输出了 { $stated } 个 f 值，但路径连同初始状态共有 { $expected } 个棋盘
verdict-invalid-path = 第 { $number } 条路径不是到达目标状态的最短路径
verdict-duplicate-path = 第 { $number } 条路径与前面的重复
verdict-missing-paths = 最短路径共有 { $expected } 条，只输出了 { $stated } 条
verdict-wrong-start = 棋盘序列的第一个不是初始状态
verdict-not-a-move = 序列中第 { $number } 个棋盘不能由前一个棋盘走一步得到
verdict-not-at-goal = 走完 { $moves }后没有到达目标状态
verdict-wrong-count = 程序的答案是 { $moves }，但最少步数是 { $optimal }
verdict-not-shortest = 路径有 { $moves }，比最少的 { $optimal } 步多了 { $excess } 步
verdict-too-long = 路径有 { $moves }，但最多只允许 { $max } 步
verdict-not-first = 路径是最短的，但不是字典序最小的那一条
verdict-count-is-not-length = 输出的步数是 { $count }，但路径有 { $moves }
verdict-shorter-than-recorded = 测试数据记录 { $board } 最少需要 { $optimal } 步，但 { $moves }就能还原。可用 `judge cases check` 核对这些记录
verdict-empty = 没有给出答案
verdict-not-letters = 输出既不是由字母 { $words } 组成的字符串，也不是 `{ $claim }`
verdict-not-a-path = 输出既不是由 { $words } 组成的路径，也不是 `{ $claim }`
verdict-not-count-or-claim = 输出既不是步数，也不是 `{ $claim }`
verdict-not-a-count = 输出不是步数
verdict-format-mismatch = 输出不符合答案格式
verdict-ambiguous = 输出中有多处符合答案格式，且取值不同
verdict-in-run = 本次运行共 { $boards } 个棋盘，其中第 { $case } 个：{ $message }
verdict-no-file = 程序没有生成 { $file }
verdict-misplaced = 答案都对，但空行多了或少了，位置因此错开
verdict-unanswered = 没有输出这个棋盘的答案
verdict-checker-rejected = 检查程序判定输出错误
verdict-checker-failed = 题目的检查程序出错：{ $cause }
verdict-checker-log = { $cause }。{ $log }

## How a run ended

verdict-output = 输出超过了 { $size }
verdict-scratch = 写入临时目录的内容超过了 { $bytes } 或 { $files } 个文件
verdict-memory = 内存用到了 { $used }，限制是 { $limit }
verdict-shared-memory = 映射的共享内存超过了 { $limit }
verdict-idle-timeout = 运行 { $wall } 后被终止，其间只用了 { $cpu } 的 CPU 时间：程序在休眠，或者死锁了
verdict-wall-time = 运行 { $wall } 后被终止，时间限制是 { $limit }
verdict-cpu-time = CPU 时间超过了 { $limit }
verdict-runtime-memory = 运行时内存不足，限制是 { $limit }
verdict-exit-code = 程序的退出码是 { $code }，而不是 0
verdict-signal =
    { $signal ->
        [4] 被信号 4 终止（SIGILL，非法指令：多半是有返回值的函数没有 return）
        [5] 被信号 5 终止（SIGTRAP：某项检查没有通过，或者有返回值的函数没有 return）
        [6] 被信号 6 终止（SIGABRT，异常中止：断言失败、异常未被捕获或堆被破坏）
        [7] 被信号 7 终止（SIGBUS，总线错误：非法的内存访问）
        [8] 被信号 8 终止（SIGFPE，算术错误：通常是除以零）
        [9] 被信号 9 终止（SIGKILL，并非评测程序发出）
        [11] 被信号 11 终止（SIGSEGV，段错误：下标越界、指针无效或无限递归）
        [13] 被信号 13 终止（SIGPIPE：向已关闭的管道写入）
        [14] 被信号 14 终止（SIGALRM：程序自己设的定时器到时了）
        [15] 被信号 15 终止（SIGTERM，并非评测程序发出）
        [31] 被信号 31 终止（SIGSYS：程序是为别的架构编译的，比如 32 位 x86）
       *[other] 被信号 { $signal } 终止
    }
verdict-invalid-executable = 可执行文件已损坏，或者是为另一种机器编译的
verdict-no-line = 没有为这个棋盘输出一行；批量运行时每个棋盘都要有一行，空行也不能省
verdict-several-lines = 为这个棋盘输出了不止一行

## Why a case was skipped

verdict-skip-timeouts = 已有连续 { $boards } 个不比它们难的棋盘超时
verdict-skip-unsolvable = 已有连续 { $boards } 个无解的棋盘超时
verdict-skip-group = 同组中前面的测试点没有通过
