fn main() -> std::process::ExitCode {
    search::cli::main()
}
