struct Homemade;

impl faultbook::ApiError for Homemade {}

fn main() {}
