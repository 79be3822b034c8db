### The student's feedback page. Gradescope's report shares the first three messages.

page-cases-passed =
    { $total ->
        [0] 没有运行任何测试点。
       *[other] 运行了 { $total } 个测试点，通过 { $passed } 个。
    }
page-judge-failed = 评测系统出了故障，与你的程序无关。这不是你的成绩，请告知老师。
page-not-graded = 你的提交没有评分：{ $cause }。
page-title = 评测反馈
page-your-program = 你的程序
page-copy = 复制
page-copied = 已复制

## Scores

page-points = 分
page-grade = 成绩说明
page-scores = 各组测试点的得分
page-lenient-scores = 不计格式错误时的得分
page-parts = 各部分的得分
page-column-usage = CPU 总用时、内存峰值
page-column-group = 分组
page-column-passed = 通过
page-column-points = 得分
page-total = 合计
page-rule-per-case = 每组得分 = 该组分值 × 通过的测试点数 / 测试点总数。
page-rule-all-or-nothing = 乘以 0 或 1 的分组，只有全部测试点通过才得分。
page-rule-weighted = 你的程序在 { $total } 个有解的棋盘中通过了 { $passed } 个，所以每个答对的无解棋盘按 { $passed }/{ $total } 个测试点计。这样，一律回答“无解”的程序就不能得分。
page-rule-rounding = 跳过的测试点按未通过计。每组得分向下取整到 0.01。
page-nothing-ran = 没有任何测试点能够运行，所以各组都是 0 分。

## Statistics

page-statistics = 程序报告的统计数据
page-statistic = 报告的 { $name }：{ $cases } 个棋盘，平均 { $mean }，最大 { $max }。
page-plot-title = 扩展的节点数与最少步数的关系
page-plot-distance = 最少步数
page-plot-reported = 程序报告的数值
page-plot-bfs = 广度优先搜索
page-plot-misplaced = A*，错位数
page-plot-manhattan = A*，曼哈顿距离
page-plot-caption = 纵轴是扩展的节点数，采用对数刻度。每条折线是一个程序所报告数值的中位数，色带是参考算法在同一批棋盘上的范围。

## The environment

page-extra-cases = 连同不计分的额外测试点，程序共通过了 { $boards } 个棋盘。在 95% 的置信水平下，它在这类棋盘上的出错率低于 { $percent }%。
page-environment = 程序的运行方式
page-label-build = 编译命令
page-label-flags = 编译选项
page-label-run = 运行命令
page-label-limits = 限制
page-label-usage = 实测
page-limits = 每次运行 { $time } CPU 时间、{ $memory } 内存

## A failed case

page-arguments = 命令行参数
page-input = 标准输入
page-your-output = 你的输出
page-correct-output = 一个正确的输出
page-stderr = 错误输出
page-reproduce = 重现这个测试点的命令

## The replay

page-your-path = 你的路径
page-correct-path = 一条正确的路径
page-the-board = 棋盘
page-the-goal = 目标状态
page-move = 第 { $number } 步（{ $word }）
page-ends-illegally = { $step }：移出了棋盘
page-ends-early = { $step }：后面的没有显示
page-ends-at-goal = { $step }：到达目标状态
page-ends-elsewhere = { $step }：不是目标状态
page-first-frame =
    { $moves ->
        [0] 初始状态
       *[other] 第 { $moves } 步之后，更早的没有显示
    }
page-back = 后退一步
page-forward = 前进一步
page-to-end = 跳到最后一步
page-play = 播放
page-stop = 暂停
