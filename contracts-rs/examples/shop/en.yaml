api.error.fallback: Something went wrong.
busy: Try again in a moment.
caption: Use at most {limit} characters.
expired: Sign in again.
invalid: Check the request.
missing: There is no such photo.
