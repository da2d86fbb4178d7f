from tests.ingest.liftosaur.api_server import liftosaur

__all__ = ["liftosaur"]
