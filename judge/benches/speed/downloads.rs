//! The overhead of a large class: each archive format, and the class report in a browser.

use crate::context::*;
use std::os::unix::fs::MetadataExt;

/// The extension of each archive format, and the `bsdtar` options that write it.
const ARCHIVE_FORMATS: [(&str, &str); 5] = [
    ("zip", "--format zip"),
    ("tar.gz", "--gzip"),
    ("tar.bz2", "--bzip2"),
    ("tar.xz", "--xz"),
    ("7z", "--format 7zip"),
];

pub fn run_benchmarks() {
    let bench = &BenchContext::new();
    let cases = bench.generate_unsolvable_suite(1);
    for students in [200, 2000] {
        for student in 0..students {
            let script = format!("#!/bin/sh\necho unsolvable # {student}\n");
            bench.write_file(&format!("{students}/{}-s.sh", 10_000 + student), &script);
        }
    }
    let grade = |download: &str, class: &str| {
        let line = format!("./judge grade {download} --out out-{download} --cases {cases}");
        let time = bench.time_command(&line);
        let results = std::fs::read_dir(bench.get_path(&format!("out-{download}/students")));
        assert_eq!(results.unwrap().count().to_string(), class);
        time
    };
    let (tenth, directory) = (grade("200", "200"), grade("2000", "2000"));
    print_overhead(
        "2,000 students in a directory",
        directory,
        ("10 times 200", tenth * 10),
        None,
    );
    for (extension, options) in ARCHIVE_FORMATS {
        let archive = format!("2000.{extension}");
        bench.time_command(&format!("bsdtar --create --file {archive} {options} 2000"));
        let input = format!("2,000 students in a `.{extension}`");
        print_overhead(
            &input,
            grade(&archive, "2000"),
            ("a directory", directory),
            None,
        );
    }

    // Chromium will not start as root with its own sandbox.
    let is_root = bench.get_path("").metadata().unwrap().uid() == 0;
    let format_screenshot_command = |class: &str| {
        let page = bench.get_path(&format!("out-{class}/index.html"));
        format!(
            "sh -c \"chromium --headless --disable-gpu --disable-background-networking {} \
             --screenshot 'file://{}#sort=0&order=descending' 2>/dev/null\"",
            if is_root { "--no-sandbox" } else { "" },
            page.display()
        )
    };
    let [large, small] = bench.measure_medians(
        5,
        [
            &format_screenshot_command("2000"),
            &format_screenshot_command("200"),
        ],
    );
    let input = "Chromium starts, and renders the report on 2,000, sorted";
    print_overhead(input, large, ("on 200", small), None);
}
