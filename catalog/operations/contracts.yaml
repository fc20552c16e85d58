operations:
  getContract:
    route: GET /contracts/{contractId}
    surfaces: [MOBILE_APP]
    errors: [signerSession, contractLookup]
  saveSignature:
    route: PUT /contracts/{contractId}/signature
    surfaces: [MOBILE_APP]
    errors: [signerSession, contractChange]
    handles:
      CONTRACT_ALREADY_COMPLETED: Close the editor and show the signed contract.
  completeContract:
    route: POST /contracts/{contractId}/complete
    surfaces: [MOBILE_APP]
    errors: [signerSession, contractCompletion]
    handles: &completion
      CONTRACT_SIGNATURE_REQUIRED: Move the focus to the signature field.
  completeContractWithPersonAuth:
    route: POST /contracts/{contractId}/person-auth/complete
    surfaces: [MOBILE_APP]
    errors: [signerSession, contractCompletion]
    handles: *completion
  completeContractAsMember:
    route: POST /members/me/contracts/{contractId}/complete
    surfaces: [MOBILE_APP]
    errors: [memberToken, contractCompletion]
    handles: *completion

  # Server to server: these are for the service that sends contracts.
  sendContract:
    route: POST /contracts
    surfaces: []
    errors: [configuredToken, CONTRACT_REQUEST_CONFLICT]
  openSignerSession:
    route: POST /contracts/{contractId}/sessions
    surfaces: []
    errors: [configuredToken, contractLookup]
  remindSigner:
    route: POST /contracts/{contractId}/reminders
    surfaces: []
    errors: [configuredToken, contractChange]
  cancelContract:
    route: POST /contracts/{contractId}/cancel
    surfaces: []
    errors: [configuredToken, contractChange]
  getContractProgress:
    route: GET /contracts/{contractId}/progress
    surfaces: []
    errors: [configuredToken, contractLookup]
  getContractResult:
    route: GET /contracts/{contractId}/result
    surfaces: []
    errors: [configuredToken, contractLookup, contractLapse, CONTRACT_RESULT_NOT_READY]
