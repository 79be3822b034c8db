//! `--shard` and `judge merge`.

use super::*;

#[test]
fn merged_shards_equal_the_unsharded_result() {
    if !require_tools(&["parallel"]) {
        return;
    }
    let context = create_numbered_class(7);
    context.write("class/essay.pdf", "");
    run(&context, GRADE);
    context
        .shell_command(
            "parallel judge grade class --cases suite --shard {}/3 --out part-{} ::: 1 2 3",
        )
        .assert()
        .success();
    assert_contains(
        run(&context, "merge part-3 part-1 part-2 --out merged"),
        &["not run again: 7"],
    );
    for name in ["gradebook.csv", "results.json", "sources/s-103/103-s.sh"] {
        assert_eq!(
            context.read(&format!("merged/{name}")),
            context.read(&format!("out/{name}")),
            "{name}"
        );
    }
    assert_eq!(
        context.read("merged/feedback/s-103.html"),
        context.read("part-2/feedback/s-103.html")
    );

    run(
        &context,
        "grade class --cases suite --shard 2/3 --out strict --shortest",
    );
    for (shards, cause) in [
        ("part-1 part-3", "shard 2/3 is missing"),
        ("part-1 part-2 part-2 part-3", "shard 2/3 is given twice"),
        ("part-1 strict part-3", "different suites"),
        ("part-1 class", "not an output directory"),
    ] {
        assert_contains(
            context.run_expect_stderr(&format!("merge {shards} --out refused"), 2),
            &[cause],
        );
    }
    assert!(!context.path("refused").exists());
}

#[test]
fn merge_combines_decisions_and_needs_no_shard_afterwards() {
    let context = create_canvas_class();
    context.write(
        "part-1/decisions.yaml",
        "students:\n  103:\n    entry: b.sh\n",
    );
    context.write(
        "part-2/decisions.yaml",
        "students:\n  102: {score: 9}\n  104: {submission: mailed.sh}\n",
    );
    context.write("part-2/mailed.sh", HALF_CORRECT_SCRIPT);
    for index in 1..=2 {
        run(
            &context,
            &format!("grade class --cases suite --shard {index}/2 --out part-{index}"),
        );
    }
    context.write(
        "merged/decisions.yaml",
        "# Agreed with the TAs\nlate_penalty: 50%\n",
    );
    run(&context, "merge part-1 part-2 --out merged");
    assert_eq!(read_scores(&context, "merged"), "5 9 10 5");
    assert_contains(
        context.read("merged/decisions.yaml"),
        &["# Agreed with the TAs"],
    );

    // Merging again undoes no resubmission.
    context.write(
        "later/ada_101_9009_run.sh",
        [CORRECT_SCRIPT, b"# later\n"].concat(),
    );
    assert_contains(
        run(&context, "grade later --out merged"),
        &["not run again: 3 students"],
    );
    run(&context, "merge part-1 part-2 --out merged");
    assert_eq!(read_scores(&context, "merged"), "10 9 10 5");

    run(&context, "decide merged 102 score=8");
    assert_contains(
        context.run_expect_stderr("merge part-1 part-2 --out merged", 2),
        &["`score: 9` for student 102 conflicts with `score: 8`"],
    );
    context
        .shell_command("rm -r part-1 part-2 class later suite")
        .assert()
        .success();
    run(&context, "grade --out merged --regrade");
    assert_eq!(read_scores(&context, "merged"), "10 8 10 5");
}

#[test]
fn merging_an_older_copy_keeps_the_present_options() {
    let context = create_numbered_class(2);
    run(&context, GRADE);
    context.shell_command("cp -r out copy").assert().success();
    assert_contains(
        context.run_expect_stderr("merge out copy --out refused", 2),
        &["judge merge COPY --out DIR"],
    );
    run(&context, "decide copy 101 adjust=-1");
    run(&context, "grade --out out --cases suite/1.yaml");
    assert_eq!(read_scores(&context, "out"), "0 2");
    run(&context, "merge copy --out out");
    assert_eq!(read_scores(&context, "out"), "0 1");
}
