"""A course's links to learning platforms, and whether its grades have reached them."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from fairladder.services.lti import contexts
from fairladder.services.lti.grade_status import read_status, send_again
from fairladder.web.dependencies import CourseStaff, Instructor, Site
from fairladder.web.rendering import render
from fairladder.web.replies import LARGEST_ID, Done, Id

router = APIRouter(tags=["Gradebook"])

STUDENTS_PER_PAGE = 100


class Resend(BaseModel):
    only_failed: bool = True


@router.get("/courses/{course_id}/grade-return", include_in_schema=False)
def grade_return_page(
    request: Request,
    site: Site,
    staff: CourseStaff,
    search: Annotated[str, Query(max_length=254)] = "",
    page: Annotated[int, Query(ge=1, le=LARGEST_ID)] = 1,
) -> Response:
    status = read_status(site, staff)
    return render(
        request,
        "course/grade_return.html",
        staff=staff,
        section="/grade-return",
        status=status,
        students=[each for each in status.students if search.strip().casefold() in each.name.casefold()],
        search=search,
        page=page,
        per_page=STUDENTS_PER_PAGE,
    )


@router.post("/api/courses/{course_id}/grade-return")
def send_class_again(site: Site, staff: CourseStaff, resend: Resend) -> Done:
    """Queues the grades that have failed to reach the learning platform, or all of them."""
    return Done(message=send_again(site, staff, only_failed=resend.only_failed))


@router.post("/api/courses/{course_id}/students/{seat_id}/grade-return")
def send_student_again(site: Site, staff: CourseStaff, seat_id: Id) -> Done:
    return Done(message=send_again(site, staff, seat_id))


@router.delete("/api/courses/{course_id}/platform-links/{context_id}")
def unlink_platform_course(site: Site, staff: Instructor, context_id: Id) -> Done:
    contexts.unlink(site, staff, context_id)
    return Done(message="Unlinked. Everyone keeps their seat, so check the staff on the People page.")
