### Labels and sentences of the terminal and Gradescope reports.

## Verdicts

report-verdict =
    { $code ->
        [AC] 通过
        [WA] 答案错误
        [TLE] 运行超时
        [MLE] 内存超限
        [OLE] 输出超限
        [RE] 运行错误
        [CE] 编译错误
        [JE] 评测出错
       *[SKIP] 已跳过
    }

## The built-in suite

report-suite-built-in = 内置
report-suite-seeded = 内置，指定种子
report-group-easy = 简单
report-group-medium = 中等
report-group-typical = 常见难度
report-group-hard = 困难
report-group-hardest = 最难
report-group-unsolvable = 判断是否有解
report-group-first = 起步
report-group-shape = { $shape } 棋盘
report-case-solved = 已是目标状态
report-case-sample = 题目样例
report-case-swapped = 两个数字对调
report-case-number = 测试点 { $number }

## The sandbox

report-sandbox-feature =
    { $word ->
        [files] 文件
        [network] 网络
        [signals] 信号
        [processes] 进程
        [CPU-time] CPU 时间
        [wall-time] 实际用时
       *[memory] 内存
    }
report-and = { $first }和{ $second }
report-sandboxed = 已隔离（{ $protected }；{ $means }），测量 { $measured }
report-unsandboxed = 无（--no-sandbox），测量 { $measured }
report-unmeasured = 无（--no-sandbox）：以{ $measured }代替 CPU 时间，不限制内存

## Field labels, at most eight terminal columns wide

report-label-program = 程序
report-label-part = 部分
report-label-suite = 测试集
report-label-language = 语言
report-label-sandbox = 沙箱
report-label-board = 棋盘
report-label-goal = 目标
report-label-output = 输出
report-label-expected = 正确答案
report-label-stderr = 错误输出
report-label-hint = 提示
report-label-rerun = 重新运行

## One failure

report-time-factor = 时间限制 x{ $factor }
report-memory-allowance = 内存限制 +{ $mib } MiB
report-hidden-case = 这个测试点是隐藏的
report-no-output = （无）
report-start = 初始
report-before-move = 出错的那一步之前
report-end-of-path = 停下的位置
report-empty-line = （一个空行）
report-path-of-length = （一条 { $moves }的路径）
report-any-path = （一条路径）

## A whole run

report-near-limit = 有 { $cases } 个测试点的用时接近时间限制，结果可能受机器波动的影响。
report-skipped = 跳过 { $cases } 个
report-shortest = 要求最短
report-hidden = 隐藏
report-group-passed =
    { $executed ->
        [0] 未运行
       *[other] 通过 { $passed }/{ $executed }
    }
report-points = { $score } 分
report-lenient = 如果不计较格式上的问题，这个程序可得 { $score }。这些问题是：{ $errors }。
report-matching-problems = 在几个简单的棋盘上，这个程序符合 --problem { $problems } 的要求。
report-skips = 跳过了 { $cases } 个测试点。
report-skips-because = 跳过了 { $cases } 个测试点，因为{ $cause }。
report-suboptimal-paths = 有 { $paths } 条路径虽然通过，但不是最短的。相差最多的是 { $case }：{ $message }。
report-score = 得分 { $score }
report-passed = 运行了 { $executed } 个测试点，通过 { $passed } 个
report-slowest = 最长用时 { $time }
report-peak-memory = 内存峰值 { $size }
report-only-hidden = 公开的测试点都没有出错，但有 { $failures } 个隐藏的测试点没有通过。它们的棋盘不予显示，请自己构造一些棋盘来测试，比如已是目标状态的、无解的和步数很多的。
report-not-shown = 另有 { $failures } 个未通过的测试点没有列出。
report-or = { $first } 或 { $second }
report-group-given = 指定的棋盘
report-comma = ，

## Parts

report-part-manual = 人工评分
report-part-cpu-time = CPU 时间 { $time }
report-part-missing-modules = 程序需要的模块没有安装：{ $modules }
