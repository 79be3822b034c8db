fn main() -> std::process::ExitCode {
    sandbox::run_supervisor_if_requested();
    if std::env::args_os()
        .nth(1)
        .is_some_and(|command| command == "run")
    {
        sandbox::prestart_supervisor();
    }
    judge::cli::main()
}
